package dev.cherrybridge.transport;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cherrybridge.protocol.RecordChannel;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** A listener that a test can wait on. */
final class Recorder implements RecordChannel.Listener {
    static final int PATIENCE_SECONDS = 60;

    record Closed(int code, String reason) {}

    final BlockingQueue<byte[]> records = new LinkedBlockingQueue<>();
    final CompletableFuture<Closed> closed = new CompletableFuture<>();
    final AtomicInteger closeCalls = new AtomicInteger();

    static Recorder on(RecordChannel channel) {
        Recorder recorder = new Recorder();
        channel.listen(Runnable::run, recorder);
        return recorder;
    }

    static <T> T await(CompletableFuture<T> future) throws Exception {
        return future.get(PATIENCE_SECONDS, SECONDS);
    }

    static <T> T next(BlockingQueue<T> queue) throws InterruptedException {
        return requireNonNull(queue.poll(PATIENCE_SECONDS, SECONDS), "nothing arrived");
    }

    byte[] next() throws InterruptedException {
        return next(records);
    }

    Closed awaitClose() throws Exception {
        return await(closed);
    }

    @Override
    public void onRecord(byte[] record) {
        records.add(record);
    }

    @Override
    public void onClosed(int code, String reason) {
        closeCalls.incrementAndGet();
        closed.complete(new Closed(code, reason));
    }
}
