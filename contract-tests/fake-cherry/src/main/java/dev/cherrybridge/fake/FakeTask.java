package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;

/** A scheduled task to seed {@link Generation#LATEST} with. It is active and has no runs unless changed. Immutable. */
public final class FakeTask {
    final ObjectNode trigger;
    final Blob prompt;
    final Status status;

    /** The state of a task's schedule. */
    public enum Status {
        /** It will run again. */
        ACTIVE,
        /** Its user stopped it. */
        PAUSED,
        /** Its schedule has ended. */
        COMPLETED,
        /** Its only time passed while the desktop was off. */
        MISSED
    }

    /** The state of one run of a task. */
    public enum RunStatus {
        /** Not started. */
        QUEUED,
        /** Under way. */
        RUNNING,
        /** Executed. */
        COMPLETED,
        /** Ended by a provider's failure. */
        FAILED,
        /** Stopped. */
        CANCELLED
    }

    private FakeTask(ObjectNode trigger, Blob prompt, Status status) {
        this.trigger = trigger;
        this.prompt = prompt;
        this.status = status;
    }

    /** A task on a cron expression. A prompt above 4,096 UTF-16 units is served by ref. */
    public static FakeTask cron(String expression, String prompt) {
        return new FakeTask(
                Nodes.object().put("kind", "cron").put("expr", expression), Blob.text(prompt), Status.ACTIVE);
    }

    /** A task on an interval. */
    public static FakeTask every(Duration interval, String prompt) {
        return new FakeTask(
                Nodes.object().put("kind", "interval").put("ms", interval.toMillis()),
                Blob.text(prompt),
                Status.ACTIVE);
    }

    /** A task for one time. */
    public static FakeTask once(Instant at, String prompt) {
        return new FakeTask(
                Nodes.object().put("kind", "once").put("at", at.toEpochMilli()), Blob.text(prompt), Status.ACTIVE);
    }

    /** With another status. */
    public FakeTask withStatus(Status newStatus) {
        return new FakeTask(trigger, prompt, newStatus);
    }
}
