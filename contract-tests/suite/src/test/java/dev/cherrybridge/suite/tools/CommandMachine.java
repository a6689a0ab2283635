package dev.cherrybridge.suite.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.fake.FakeRun;
import dev.cherrybridge.fake.Faults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One session under commands and faults, beside a model of what its caller has been told. */
final class CommandMachine extends ToolTest {
    /** What becomes of a send. */
    enum Mishap {
        NONE(faults -> {}),
        LOST_REQUEST(faults -> faults.next(SEND).dropBeforeRunning()),
        LOST_REPLY(faults -> faults.next(SEND).loseReply()),
        LOST_REPLY_AND_RECEIPT(faults -> {
            faults.next(SEND).loseReply();
            faults.always("agent.commands.get").after(2).dropBeforeRunning();
        }),
        LOST_RESEND(faults -> faults.next(SEND).after(1).dropBeforeRunning()),
        LOST_RESEND_REPLY(faults -> faults.next(SEND).after(1).loseReply());

        @SuppressWarnings("ImmutableEnumChecker")
        private final Consumer<Faults> arm;

        Mishap(Consumer<Faults> arm) {
            this.arm = arm;
        }
    }

    private static final int MAX_ROUND_TRIPS = 50;

    private final List<String> ids = new ArrayList<>();
    private final Map<String, String> told = new HashMap<>();
    private final StringBuilder said = new StringBuilder();
    private final StringBuilder heard = new StringBuilder();
    private JsonNode cursor;
    private int pieces;

    /** A drop can also hit a handshake, and the next dial then waits for up to two seconds. */
    @Override
    boolean isSkipped(Duration delay) {
        return delay.toMillis() <= 2000;
    }

    void open() throws InterruptedException {
        pairWithADesktop();
        desktop.runs().byHand();
        followFromNow();
    }

    void sendNew(Mishap mishap) throws InterruptedException {
        ids.add("c-" + ids.size());
        retry(0, mishap);
    }

    /** Repeats the command that is this many before the latest. */
    void retry(int back, Mishap mishap) throws InterruptedException {
        if (ids.isEmpty()) {
            return;
        }
        String id = ids.get(Math.max(0, ids.size() - 1 - back));
        mishap.arm.accept(desktop.faults());
        Result result = inSession("cherry_send", "text", "for " + id, "commandId", id, "wait", false);
        desktop.faults().clear();
        if (result.isError()) {
            result.isFailure("transport-lost").has("commandId", id);
        } else {
            String outcome =
                    result.text("status").equals("applied") ? result.text("executionId") : result.text("status");
            assertThat(told.computeIfAbsent(id, first -> outcome))
                    .as("every answer for %s", id)
                    .isEqualTo(outcome);
        }
    }

    void say() {
        liveRun().ifPresent(run -> {
            String piece = ++pieces + ",";
            run.say(piece);
            said.append(piece);
        });
    }

    void finish() {
        liveRun().ifPresent(FakeRun::finish);
    }

    void moveRevision() {
        finish();
        desktop.contents().rename(SESSION, "Moved");
    }

    void dropLink() {
        desktop.faults().dropLinks();
        say();
    }

    void resetSubscription() throws InterruptedException {
        roundTrip();
        desktop.traffic().awaitSubscriptions(1);
        desktop.faults().resetSubscriptions(SESSION);
        say();
    }

    void resetEpoch() throws InterruptedException {
        roundTrip();
        desktop.traffic().awaitSubscriptions(1);
        desktop.faults().resetEpoch(SESSION);
        expectGap();
    }

    void restartDesktop() throws InterruptedException {
        desktop.restart();
        expectGap();
    }

    void restartBridge() throws InterruptedException {
        reopen();
        desktop.traffic().awaitConnections(0);
        if (said.length() > heard.length()) {
            events().isRefusal("cursor-out-of-window");
        }
        followFromNow();
    }

    /** Reads events until all that the agent has said is heard. */
    void catchUp() throws InterruptedException {
        for (int i = 0; i == 0 || (heard.length() < said.length() && i < MAX_ROUND_TRIPS); i++) {
            roundTrip();
            take(events());
        }
        assertThat(heard.toString()).isEqualTo(said.toString());
    }

    void assertOneRunForEachIdAndItIsTheOneToldOf() {
        for (String id : ids) {
            List<String> executions = desktop.runs().started().stream()
                    .filter(run -> run.text().equals("for " + id))
                    .map(FakeRun::executionId)
                    .toList();
            String outcome = told.get(id);
            assertThat(executions).as("the runs of %s", id).hasSizeLessThanOrEqualTo(1);
            if (outcome != null) {
                assertThat(executions)
                        .as("the runs of %s", id)
                        .isEqualTo(outcome.equals("rejected") ? List.of() : List.of(outcome));
            }
        }
    }

    private void take(Result page) {
        page.lacks("error");
        long seq = cursor.get("seq").asLong();
        for (JsonNode event : page.at("events")) {
            assertThat(event.get("seq").asLong()).isEqualTo(++seq);
            heard.append(
                    event.get("kind").asText().equals("part.append")
                            ? event.at("/payload/text").asText()
                            : "");
        }
        page.has("nextCursor/seq", Long.toString(seq), "nextCursor/streamEpoch", cursor.get("streamEpoch"));
        cursor = page.at("nextCursor");
    }

    /** Events that are gone must be reported as gone. */
    private void expectGap() throws InterruptedException {
        roundTrip();
        events().isRefusal("cursor-out-of-window");
        followFromNow();
    }

    private void followFromNow() throws InterruptedException {
        cursor = inSession("cherry_events").at("nextCursor");
        said.setLength(0);
        heard.setLength(0);
    }

    private Result events() throws InterruptedException {
        return inSession("cherry_events", "cursor", cursor);
    }

    /** Its reply follows whatever the desktop has pushed so far. */
    private void roundTrip() throws InterruptedException {
        call("cherry_agents").lacks("error");
    }

    private Optional<FakeRun> liveRun() {
        return desktop.runs().started().stream()
                .filter(run -> run.status() == FakeRun.Status.RUNNING)
                .findFirst();
    }
}
