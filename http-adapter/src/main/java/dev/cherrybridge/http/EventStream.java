package dev.cherrybridge.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The body of a server-sent events response; see {@link Response#events}.
 *
 * <p>Thread-safe. Sending never blocks, and may start before the handler has returned. Events wait in order for the
 * client, and one that falls too far behind is dropped, so it holds up nobody.
 */
public final class EventStream implements AutoCloseable {
    private static final int BATCH_BYTES = 64 * 1024;
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n|\r|\n");

    private final int maxWaitingBytes;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Deque<byte[]> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private State state = State.OPEN;
    private Runnable wakeServer = () -> {};

    /** A stream that drops its client if more than {@code maxWaitingBytes} are unsent when another event comes. */
    public EventStream(int maxWaitingBytes) {
        this.maxWaitingBytes = maxWaitingBytes;
    }

    /** Queues an event. Returns false, and sends nothing, once the stream is closed or its client is gone. */
    public boolean send(String event, String data) {
        if (LINE_BREAK.matcher(event).find()) {
            throw new IllegalArgumentException("An event's name is one line.");
        }
        return offer("event: " + event + "\ndata: " + LINE_BREAK.matcher(data).replaceAll("\ndata: ") + "\n\n");
    }

    /** Queues a comment line, which keeps proxies from timing out and finds a client that has gone. */
    public boolean heartbeat() {
        return offer(": heartbeat\n\n");
    }

    /** Ends the response after the events that are queued. */
    @Override
    public void close() {
        Runnable wake;
        synchronized (this) {
            if (state != State.OPEN) {
                return;
            }
            state = State.CLOSING;
            wake = wakeServer;
        }
        wake.run();
    }

    /** Completes, off the event loop, when the response is over: finished, dropped, or left by its client. */
    public CompletionStage<Void> ended() {
        return ended.minimalCompletionStage();
    }

    private boolean offer(String frame) {
        byte[] bytes = frame.getBytes(UTF_8);
        Runnable wake;
        boolean accepted;
        synchronized (this) {
            if (state != State.OPEN) {
                return false;
            }
            accepted = waitingBytes <= maxWaitingBytes;
            if (accepted) {
                waiting.add(bytes);
                waitingBytes += bytes.length;
                if (waiting.size() > 1) {
                    // The server has been woken for an earlier event, and takes this one with it.
                    return true;
                }
            } else {
                discard();
            }
            wake = wakeServer;
        }
        wake.run();
        return accepted;
    }

    /** Has {@code wake} called, on any thread, when there is something to take or the state has changed. */
    synchronized void attach(Runnable wake) {
        wakeServer = wake;
    }

    /** The next bytes to write, or null if none wait. */
    synchronized byte @Nullable [] take() {
        if (waiting.isEmpty()) {
            return null;
        }
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        while (!waiting.isEmpty() && batch.size() < BATCH_BYTES) {
            batch.writeBytes(waiting.remove());
        }
        waitingBytes -= batch.size();
        return batch.toByteArray();
    }

    synchronized boolean isFinished() {
        return state == State.CLOSING && waiting.isEmpty();
    }

    synchronized boolean isDropped() {
        return state == State.DROPPED;
    }

    /** Runs the callbacks of {@link #ended()}, so it is not for an event loop. */
    void end() {
        discard();
        ended.complete(null);
    }

    private synchronized void discard() {
        state = State.DROPPED;
        waiting.clear();
        waitingBytes = 0;
    }

    private enum State {
        OPEN,
        CLOSING,
        DROPPED
    }
}
