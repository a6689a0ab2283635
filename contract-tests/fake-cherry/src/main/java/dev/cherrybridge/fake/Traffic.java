package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a desktop has seen of its clients, across restarts. Thread-safe; lists are snapshots, oldest first. */
public final class Traffic {
    private final Desktop desktop;
    private final Owner owner;
    private final TrafficLog log;

    Traffic(Desktop desktop) {
        this.desktop = desktop;
        this.owner = desktop.owner;
        this.log = desktop.log;
    }

    /**
     * A request that arrived, whether it ran or not.
     *
     * @param method the method, or {@link Faults#UPLOAD_RECORD}
     * @param number its place among the requests of this method, from 1
     * @param params the params as sent
     */
    public record Request(String method, int number, JsonNode params) {
        /** A top-level param as text, or the empty string if it is absent. */
        public String param(String name) {
            return Nodes.text(params, name);
        }

        /** Leaves the params out, as they can hold secrets and message text. */
        @Override
        public String toString() {
            return method + " #" + number;
        }
    }

    /** A request refused for its envelope, its id or its params, with the reason that a desktop keeps to itself. */
    public record InvalidRequest(String method, String problem) {}

    /** A connection that the desktop closed by its own rules, and not by a scripted drop. */
    public record Kill(int closeCode, String cause) {}

    /** The last 10,000 requests. */
    public List<Request> requests() {
        return owner.call(() -> List.copyOf(log.requests));
    }

    /** Those of {@link #requests()} with this method. */
    public List<Request> requests(String method) {
        return requests().stream()
                .filter(request -> request.method().equals(method))
                .toList();
    }

    /** How many requests of this method arrived. */
    public int count(String method) {
        return owner.call(() -> log.count(method));
    }

    /** Waits until the request of this method and number, from 1, has arrived and, unless a fault holds it, has run. */
    public Request awaitRequest(String method, int number) {
        return owner.await(
                method + " #" + number,
                () -> log.count(method) < number
                        ? Optional.empty()
                        : log.requests.stream()
                                .filter(request -> request.number() == number
                                        && request.method().equals(method))
                                .findFirst());
    }

    /** The connections that finished their handshake and are open. */
    public int connections() {
        return owner.call(() -> desktop.links().size());
    }

    /** Waits until exactly this many connections are open. */
    public void awaitConnections(int count) {
        owner.awaitTrue(count + " open connections", () -> desktop.links().size() == count);
    }

    /** How many connections finished their handshake. */
    public int connectionsOpened() {
        return owner.call(() -> log.connectionsOpened);
    }

    /** The active subscriptions, over all connections. */
    public int subscriptions() {
        return owner.call(() -> (int) active().count());
    }

    /** Waits until exactly this many subscriptions are active. */
    public void awaitSubscriptions(int count) {
        owner.awaitTrue(count + " active subscriptions", () -> active().count() == count);
    }

    /** The bytes of events that were sent and not acknowledged, over all subscriptions. */
    public long unacknowledgedBytes() {
        return owner.call(
                () -> active().mapToLong(Subscription::unacknowledgedBytes).sum());
    }

    private Stream<Subscription> active() {
        return desktop.links().stream().flatMap(link -> link.subscriptions.active());
    }

    /** The last 1,000 invalid requests. */
    public List<InvalidRequest> invalidRequests() {
        return owner.call(() -> List.copyOf(log.invalid));
    }

    /** The last 1,000 killed connections. */
    public List<Kill> killed() {
        return owner.call(() -> List.copyOf(log.kills));
    }

    /** How many records were over the rate budget. */
    public int rateLimited() {
        return owner.call(() -> log.rateLimited);
    }

    /** How many requests found no in-flight slot. */
    public int inFlightRefused() {
        return owner.call(() -> log.inFlightRefused);
    }

    /** The most requests that one connection had in flight. They overlap only when a fault holds or delays them. */
    public int peakInFlight() {
        return owner.call(() -> log.peakInFlight);
    }

    /** The most records of one connection in one window of the shared tier. */
    public int peakPerWindow() {
        return owner.call(() -> log.peakShared);
    }

    /** The most records of one connection in one window of the content tier. */
    public int peakContentPerWindow() {
        return owner.call(() -> log.peakContent);
    }

    /** Forgets the requests, problems, counts and peaks so far. */
    public void reset() {
        owner.run(log::reset);
    }

    /**
     * Checks that clients kept every rule.
     *
     * @throws AssertionError listing the invalid, rate-limited and slotless requests and the killed connections
     */
    public void assertClean() {
        List<Object> problems = owner.call(() -> {
            List<Object> found = new ArrayList<>(log.invalid);
            found.addAll(log.kills);
            if (log.rateLimited > 0) {
                found.add(log.rateLimited + " records over the rate budget");
            }
            if (log.inFlightRefused > 0) {
                found.add(log.inFlightRefused + " requests over the in-flight limit");
            }
            return found;
        });
        if (!problems.isEmpty()) {
            throw new AssertionError("A client broke the desktop's rules: " + problems);
        }
    }
}
