package dev.cherrybridge.fake;

/** What an agent does with a message. */
@FunctionalInterface
public interface AgentScript {
    /**
     * Drives one run, on a thread of its own that may block and is interrupted when the desktop closes. If the run is
     * still live afterwards, returning finishes it and throwing fails it.
     */
    void run(FakeRun run) throws InterruptedException;

    /** Streams {@code echo: } and the user's text in several appends. The default of every agent. */
    static AgentScript echo() {
        return run -> {
            String firstHalf = Nodes.cut(run.text(), 0, (run.text().length() + 1) / 2);
            run.say("echo: ").say(firstHalf).say(run.text().substring(firstHalf.length()));
        };
    }
}
