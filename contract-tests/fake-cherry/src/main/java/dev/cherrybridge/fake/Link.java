package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.protocol.RecordChannel;
import dev.cherrybridge.transport.AcceptedChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One connection after its handshake: its state, what it has in flight, and everything that it sends. */
final class Link implements RecordChannel.Listener {
    static final int RECORD_BYTES = 65_536;
    private static final long AUTHENTICATION_MILLIS = 120_000;
    private static final int CONTENT_RECORDS_PER_SECOND = 512;

    final Subscriptions subscriptions;
    final RateWindow sharedRate;
    final RateWindow contentRate;
    /** The unanswered requests, by the JSON text of their ids. */
    final Map<String, Call> inFlight = new HashMap<>();

    final Set<String> uploadsInFlight = new HashSet<>();
    boolean greeted;

    private final Desktop desktop;
    private final AcceptedChannel channel;
    private final Dispatcher dispatcher;
    private final long openedAt;
    // Small: the socket is not read during a stall, and credit limits what there is to send.
    private final Deque<Runnable> stalledWork = new ArrayDeque<>();
    private PairedDevices.@Nullable Device device;
    private long expiresAt;
    private boolean stalled;
    private boolean closed;

    Link(Desktop desktop, AcceptedChannel channel, Dispatcher dispatcher) {
        this.desktop = desktop;
        this.channel = channel;
        this.dispatcher = dispatcher;
        this.openedAt = desktop.time.millis();
        this.subscriptions = new Subscriptions(desktop, this);
        this.sharedRate = new RateWindow(desktop.generation.recordsPerSecond(), openedAt);
        this.contentRate = new RateWindow(CONTENT_RECORDS_PER_SECOND, openedAt);
    }

    void open() {
        if (desktop.switches.newLinksStalled) {
            stall();
        }
        channel.listen(desktop.owner::execute, this);
    }

    PeerId peer() {
        return channel.peer();
    }

    @Override
    public void onRecord(byte[] record) {
        unlessStalled(() -> {
            try {
                if (!closed) {
                    dispatcher.dispatch(this, record);
                }
            } catch (RuntimeException | AssertionError e) {
                desktop.log.internalError(e);
                close(1011, "Remote session failed");
            }
        });
    }

    @Override
    public void onClosed(int code, String reason) {
        markClosed();
    }

    boolean isAuthenticated() {
        return device != null;
    }

    void authenticate(PairedDevices.Device as, long until) {
        device = as;
        expiresAt = until;
    }

    /** The device of an authenticated connection whose token ran out no more than {@code graceMillis} ago. */
    PairedDevices.Device device(long graceMillis) {
        if (device == null || isStale(graceMillis)) {
            // A stale connection closes before this can be sent.
            throw Refusal.of("UNAUTHENTICATED", "The connection is not authenticated");
        }
        return device;
    }

    PairedDevices.Grant grant(String domain) {
        return device(0).grant(domain).orElseThrow(() -> Refusal.of("FORBIDDEN", "The capability was not granted"));
    }

    private boolean isStale(long graceMillis) {
        return device != null
                && (!desktop.devices.isCurrent(device) || desktop.time.millis() >= expiresAt + graceMillis);
    }

    boolean isActivating(String subscriptionId) {
        return inFlight.values().stream()
                .anyMatch(call -> call.method().equals("agent.subscriptions.activate")
                        && call.text("subscriptionId").equals(subscriptionId));
    }

    void sendNotification(String method, ObjectNode params) {
        send(Nodes.object().put("jsonrpc", "2.0").put("method", method).set("params", params));
    }

    void send(JsonNode message) {
        if (closed) {
            return;
        }
        byte[] record = Nodes.bytes(message);
        if (isStale(0)) {
            kill(1011, "Remote request failed", "The token expired or the grants changed");
        } else if (record.length > RECORD_BYTES) {
            kill(1008, "Remote connection closed", "A reply of " + record.length + " bytes does not fit a record");
        } else {
            unlessStalled(() -> channel.send(record));
        }
    }

    void sweep() {
        if (isStale(desktop.limits.get("refreshGraceMs"))) {
            kill(1008, "Remote session expired", "The token expired or the grants changed");
        } else if (device == null && desktop.time.millis() - openedAt >= AUTHENTICATION_MILLIS) {
            kill(1008, "Remote session expired", "The connection was not authenticated in time");
        }
        subscriptions.sweep();
    }

    void stall() {
        stalled = true;
        channel.pauseReading();
    }

    void resume() {
        stalled = false;
        while (!stalledWork.isEmpty()) {
            stalledWork.remove().run();
        }
        channel.resumeReading();
    }

    private void unlessStalled(Runnable work) {
        if (stalled) {
            stalledWork.add(work);
        } else {
            work.run();
        }
    }

    /** Closes by a desktop's own rules, which the traffic log notes. */
    void kill(int code, String reason, String cause) {
        if (!closed) {
            desktop.log.killed(code, cause);
            close(code, reason);
        }
    }

    void close(int code, String reason) {
        markClosed();
        channel.close(code, reason);
    }

    /** Ends the connection with no close frame. */
    void abort() {
        markClosed();
        channel.abort();
    }

    private void markClosed() {
        closed = true;
        stalledWork.clear();
        desktop.forget(this);
    }
}
