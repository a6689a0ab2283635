package dev.cherrybridge.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The threads and sockets of one dialer or server: started on first use, and ended together. Thread-safe. */
final class Network {
    /** How long a shutdown waits for close frames to be sent and answered. */
    private static final Duration GOODBYE_TIME = Duration.ofMillis(500);
    // Only a thread stuck in a name lookup or in the caller's code takes this long.
    private static final Duration STOP_TIME = Duration.ofSeconds(2);
    private static final int MAX_LOOPS = 4;
    private static final int MAX_QUEUED_TASKS = 1_024;
    private static final int WORKER_IDLE_SECONDS = 30;

    private final String name;
    private final boolean daemon;
    private final boolean ownsLoops;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final ThreadPoolExecutor workers;
    private @Nullable EventLoopGroup loops;
    private boolean closed;

    Network(String name, boolean daemon, int workerCount, @Nullable EventLoopGroup borrowedLoops) {
        this.name = name;
        this.daemon = daemon;
        this.loops = borrowedLoops == null ? null : NioProbe.require(borrowedLoops);
        this.ownsLoops = borrowedLoops == null;
        this.workers = new ThreadPoolExecutor(
                workerCount,
                workerCount,
                WORKER_IDLE_SECONDS,
                SECONDS,
                new LinkedBlockingQueue<>(MAX_QUEUED_TASKS),
                task -> track(new Thread(task, name + "-worker")));
        workers.allowCoreThreadTimeOut(true);
    }

    /**
     * The event loops.
     *
     * @throws RejectedExecutionException after a close
     */
    @SuppressWarnings("deprecation") // Netty 4.1 has no successor to NioEventLoopGroup.
    synchronized EventLoopGroup loops() {
        if (closed) {
            throw new RejectedExecutionException("Closed");
        }
        if (loops == null) {
            ThreadFactory factory = new DefaultThreadFactory(name);
            ThreadFactory tracked = task -> track(factory.newThread(task));
            int count = Math.min(MAX_LOOPS, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
            loops = new NioEventLoopGroup(count, tracked);
        }
        return loops;
    }

    /** Threads for what must stay off the event loops. */
    Executor workers() {
        return workers;
    }

    private Thread track(Thread thread) {
        threads.removeIf(each -> each.getState() == Thread.State.TERMINATED);
        threads.add(thread);
        thread.setDaemon(daemon);
        return thread;
    }

    /** Gives a registered socket its link, on its event loop. After a close, that link has ended already. */
    Link adopt(Channel socket) {
        Link link = new Link(socket);
        socket.pipeline().addLast(link);
        if (register(link)) {
            socket.closeFuture().addListener(done -> links.remove(link));
        } else {
            link.abort();
        }
        return link;
    }

    private synchronized boolean register(Link link) {
        return !closed && links.add(link);
    }

    int socketCount() {
        return links.size();
    }

    /** Whether this thread is one of the event loops, which must not wait for them. */
    synchronized boolean onEventLoop() {
        if (loops != null) {
            for (EventExecutor loop : loops) {
                if (loop.inEventLoop()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Closes every link and stops our threads. It waits for both, unless it is called on an event loop. */
    void close(int code, String reason) {
        EventLoopGroup ownLoops;
        synchronized (this) {
            closed = true;
            ownLoops = ownsLoops ? loops : null;
        }
        CompletableFuture<?> stopping = CompletableFuture.allOf(links.stream()
                        .map(link -> sayGoodbye(link, code, reason))
                        .toArray(CompletableFuture<?>[]::new))
                .thenRun(() -> {
                    if (ownLoops != null) {
                        ownLoops.shutdownGracefully(0, STOP_TIME.toMillis(), MILLISECONDS);
                    }
                });
        workers.shutdown();
        if (!onEventLoop()) {
            await(stopping);
        }
    }

    private static CompletableFuture<Void> sayGoodbye(Link link, int code, String reason) {
        CompletableFuture<Void> gone = new CompletableFuture<>();
        link.socket.closeFuture().addListener(done -> gone.complete(null));
        link.execute(() -> {
            link.close(code, reason);
            link.abortAfter(GOODBYE_TIME);
        });
        return gone;
    }

    private void await(CompletableFuture<?> stopping) {
        long deadline = System.nanoTime() + STOP_TIME.toNanos();
        try {
            stopping.get(STOP_TIME.toNanos(), NANOSECONDS);
            for (Thread thread : threads) {
                if (!thread.equals(Thread.currentThread())) {
                    NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            LoggerFactory.getLogger(Network.class).debug("{} is still stopping", name, e);
        }
    }
}
