package dev.cherrybridge.fake;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;

/** Makes named daemon threads and remembers them, as a terminated executor's threads can still be alive. */
final class Threads implements ThreadFactory {
    private static final long JOIN_MILLIS = 10_000;

    private final Set<Thread> made = ConcurrentHashMap.newKeySet();
    private final String name;

    Threads(String name) {
        this.name = name;
    }

    @Override
    public Thread newThread(Runnable task) {
        made.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        made.add(thread);
        return thread;
    }

    boolean includesCurrent() {
        return made.contains(Thread.currentThread());
    }

    void join() {
        try {
            for (Thread thread : made) {
                if (!thread.equals(Thread.currentThread())) {
                    thread.join(JOIN_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
