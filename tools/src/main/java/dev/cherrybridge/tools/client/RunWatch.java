package dev.cherrybridge.tools.client;

import dev.cherrybridge.pool.internal.FeedView;
import dev.cherrybridge.pool.internal.Follower;
import dev.cherrybridge.pool.internal.Futures;
import dev.cherrybridge.tools.Progress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Looks at one run in a session's events, and passes its text on as it grows. Confined to the waiting thread. */
final class RunWatch {
    private static final Duration OPENING_PATIENCE = Duration.ofSeconds(5);

    private final Follower follower;
    private final WaitOptions options;
    private final StringBuilder text = new StringBuilder();

    private int checkpoints;
    // The reported text is a prefix of the run's, and stays one: after a gap nothing more is reported until the end.
    private String reportedBeforeGap = "";
    private int reported;
    private boolean continuous = true;

    RunWatch(Follower follower, WaitOptions options) {
        this.follower = follower;
        this.options = options;
    }

    FeedView look(@Nullable String executionId) throws InterruptedException {
        FeedView view = Futures.await(follower.look(executionId, checkpoints, text.length()));
        FeedView.State state = view.state();
        if (state == null) {
            return view;
        }
        if (state.checkpoints() != checkpoints) {
            checkpoints = state.checkpoints();
            reportedBeforeGap = reportedText();
            continuous = reported == 0;
            text.setLength(0);
        }
        FeedView.Run run = state.run();
        if (run != null && !run.execution().hasEnded() && !run.text().isEmpty()) {
            text.append(run.text());
            continuous = continuous || text.indexOf(reportedBeforeGap) == 0;
            if (continuous) {
                reportFrom(text);
            }
        }
        return view;
    }

    /** Looks until the subscription is live or known to be absent, for five seconds at most. */
    FeedView lookOnceOpen(Exchange exchange, @Nullable String executionId) throws InterruptedException {
        FeedView view = look(executionId);
        if (view.health() == FeedView.Health.OPENING) {
            CompletableFuture<Boolean> enough = exchange.connection().pause(OPENING_PATIENCE);
            while (view.health() == FeedView.Health.OPENING && !enough.isDone()) {
                exchange.await(CompletableFuture.anyOf(view.changed(), enough));
                view = look(executionId);
            }
        }
        return view;
    }

    void resync() {
        follower.resync();
    }

    /** What the live run has streamed since the last checkpoint. */
    String textSoFar() {
        return text.toString();
    }

    /** Reports the rest of the final text, if it continues what was reported. */
    void finish(String whole) {
        if (whole.startsWith(reportedText())) {
            reportFrom(whole);
        }
    }

    private String reportedText() {
        return continuous ? text.substring(0, reported) : reportedBeforeGap;
    }

    private void reportFrom(CharSequence all) {
        if (all.length() > reported) {
            String news = all.subSequence(reported, all.length()).toString();
            reported = all.length();
            options.report(new Progress.Text(news));
        }
    }
}
