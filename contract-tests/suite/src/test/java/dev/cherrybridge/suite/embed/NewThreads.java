package dev.cherrybridge.suite.embed;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The threads that were started since this was made, apart from the fake desktop's and the JVM-wide ones. */
final class NewThreads {
    // Netty's notifier of finished shutdowns belongs to the whole JVM, and ends by itself after an idle second.
    private static final Pattern FOREIGN =
            Pattern.compile("(fake-cherry|cherry-server|globalEventExecutor|ForkJoinPool|CompletableFuture|junit-).*");

    private final Set<Thread> before = Thread.getAllStackTraces().keySet();

    List<String> alive() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .map(Thread::getName)
                .filter(name -> !FOREIGN.matcher(name).matches())
                .toList();
    }
}
