package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Decides who drives the agents' runs, and lists the runs. Thread-safe. */
public final class Runs {
    private static final int MAX_REMEMBERED = 100_000;

    private final Desktop desktop;
    private final Threads threads = new Threads("fake-cherry-script");
    // The cap on journals bounds the live runs, and so these threads.
    private final ExecutorService scripts = Executors.newCachedThreadPool(threads);
    private final Map<String, AgentScript> scriptsByAgent = new HashMap<>();
    private final Deque<FakeRun> started = new ArrayDeque<>();
    private final Deque<FakeRun> unclaimed = new ArrayDeque<>();
    private @Nullable AgentScript commonScript = AgentScript.echo();

    Runs(Desktop desktop) {
        this.desktop = desktop;
    }

    /** Gives every agent this script, for runs that start from now on. */
    public void script(AgentScript script) {
        desktop.owner.run(() -> setCommonScript(script));
    }

    /** Gives one agent a script of its own. */
    public void script(String agentId, AgentScript script) {
        desktop.owner.run(
                () -> scriptsByAgent.put(desktop.catalog.agent(agentId).id(), script));
    }

    /** Takes every agent's script away: from now on a run does nothing until {@link #awaitNext()} hands it out. */
    public void byHand() {
        desktop.owner.run(() -> setCommonScript(null));
    }

    private void setCommonScript(@Nullable AgentScript script) {
        scriptsByAgent.clear();
        commonScript = script;
    }

    /** Waits for the oldest run without a script that was not handed out yet. Call {@link #byHand()} first. */
    public FakeRun awaitNext() {
        return desktop.owner.await(
                "a run to step; was byHand() called before the send?", () -> Optional.ofNullable(unclaimed.poll()));
    }

    /** Starts a run as the desktop's user would. It has no script: step it by hand. */
    public FakeRun startLocal(String sessionId, String text) {
        return desktop.owner.call(() -> {
            StoredSession session = desktop.catalog.session(sessionId);
            if (session.run != null) {
                throw new IllegalStateException("Session " + sessionId + " has a live run; end it first");
            }
            return remember(
                    started, new FakeRun(desktop.owner, LiveRun.start(desktop, session, null, text, List.of()), false));
        });
    }

    /** The runs started so far, oldest first and across restarts; the last 100,000 of them. */
    public List<FakeRun> started() {
        return desktop.owner.call(() -> List.copyOf(started));
    }

    /** Waits for the run with this number, counted from 1 in {@link #started()}. */
    public FakeRun awaitStarted(int number) {
        return desktop.owner.await(
                "run number " + number, () -> started.stream().skip(number - 1L).findFirst());
    }

    void drive(LiveRun run) {
        FakeRun handle = remember(started, new FakeRun(desktop.owner, run, false));
        AgentScript script = scriptsByAgent.getOrDefault(run.session.agentId, commonScript);
        if (script == null) {
            remember(unclaimed, handle);
        } else {
            scripts.execute(() -> play(script, run));
        }
    }

    private static FakeRun remember(Deque<FakeRun> runs, FakeRun run) {
        if (runs.size() == MAX_REMEMBERED) {
            runs.remove();
        }
        runs.add(run);
        return run;
    }

    private void play(AgentScript script, LiveRun run) {
        try {
            script.run(new FakeRun(desktop.owner, run, true));
            endIfLive(run, FakeRun.Status.COMPLETED, null);
        } catch (InterruptedException | RuntimeException | AssertionError e) {
            endIfLive(run, FakeRun.Status.FAILED, Nodes.failure("internal", "host", "The agent's script threw " + e));
        }
    }

    private void endIfLive(LiveRun run, FakeRun.Status outcome, @Nullable ObjectNode failure) {
        desktop.owner.execute(() -> {
            if (run.status() == FakeRun.Status.RUNNING) {
                run.end(outcome, failure, true);
            }
        });
    }

    void close() {
        scripts.shutdownNow();
        threads.join();
    }
}
