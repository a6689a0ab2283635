package dev.cherrybridge.fake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReceiptsTest extends DesktopFixture {
    private static String receipt(RawClient client, String commandId) {
        return outcome(client.call("agent.commands.get", "commandId", commandId));
    }

    @Test
    void aCommandRunsOnceAcrossALostReplyAndARestart() {
        RawClient first = start();
        Object[] params = first.sendParams("c", "s", "hi");
        desktop.faults().next(SEND).loseReply();
        first.post(SEND, params);
        assertThat(first.awaitClose()).isEqualTo(1006);
        desktop.restartOn(0);

        RawClient client = signIn();
        assertThat(outcome(client.call(SEND, params))).isEqualTo("applied");
        assertThat(client.refusal(SEND, client.sendParams("c", "s", "hi"))).isEqualTo("IDEMPOTENCY_CONFLICT");
        assertThat(desktop.runs().started()).extracting(FakeRun::status).containsExactly(FakeRun.Status.INTERRUPTED);
        assertThat(column(client.messages("s"), "/status")).containsExactly("pending", "success");
    }

    @Test
    void aSendIsRejectedWhenStaleBusyOrWithoutAModel() {
        RawClient client = start();
        Object[] stale = client.sendParams("stale", "s", "hi");
        desktop.contents().rename("s", "New").setHasModel(FakeDesktop.AGENT_ID, false);
        assertThat(outcome(client.call(SEND, stale))).isEqualTo("rejected CONFLICT");
        assertThat(outcome(client.send("model", "s", "hi"))).isEqualTo("rejected TARGET_UNAVAILABLE");

        Object[] busy = client.sendParams("busy", "s", "hi");
        desktop.runs().startLocal("s", "mine");
        assertThat(client.call(SEND, busy).at("/error/message").asText()).contains("live run");
    }

    @ParameterizedTest
    @EnumSource(names = {"V2_1_4", "V2_1_6"})
    void anUnknownSessionWasAnErrorAndBecameARejection(Generation generation) {
        RawClient client = start(generation);
        Object[] params = client.sendParams("c", "s", "hi");
        desktop.contents().removeSession("s");
        assertThat(client.reply(client.post(SEND, params))
                        .at(generation == Generation.V2_1_4 ? "/error/data/reason" : "/result/error/reason")
                        .asText())
                .isEqualTo("NOT_FOUND");
    }

    @Test
    void anAcceptedCommandIsAppliedOnReleaseOrInterruptedByARestart() {
        RawClient client = start();
        desktop.contents().addSession("t");
        Hold released = desktop.faults().next(SEND).acceptCommand();
        Hold cutShort = desktop.faults().next(SEND).acceptCommand();
        assertThat(outcome(client.send("a", "s", "hi"))).isEqualTo("accepted");
        client.send("b", "t", "hi");
        released.release();
        assertThat(receipt(client, "a")).isEqualTo("applied");

        desktop.restart();
        cutShort.release();
        assertThat(receipt(signIn(), "b")).isEqualTo("interrupted INTERNAL");
        assertThat(desktop.runs().started()).hasSize(1);
    }

    @Test
    void scriptedReceiptsAndBothFormsOfTheCap() {
        RawClient client = start();
        desktop.faults().next(SEND).interruptCommand();
        desktop.faults().next(SEND).rejectCommand("CONFLICT");
        assertThat(outcome(client.send("a", "s", "hi"))).isEqualTo("interrupted INTERNAL");
        assertThat(outcome(client.send("b", "s", "hi"))).isEqualTo("rejected CONFLICT");

        desktop.faults().capReceiptsWithError(2);
        assertThat(client.refusal(SEND, client.sendParams("c", "s", "hi"))).isEqualTo("RESOURCE_EXHAUSTED");
        desktop.faults().capReceiptsWithRejection(2);
        assertThat(outcome(client.send("c", "s", "hi"))).isEqualTo("rejected RESOURCE_EXHAUSTED");
        assertThat(desktop.runs().started()).isEmpty();

        desktop.faults().capReceiptsWithError(3);
        desktop.faults().next(SEND).interruptCommandAfterRunning();
        JsonNode unknown = client.send("c", "s", "hi");
        assertThat(outcome(unknown)).isEqualTo("interrupted INTERNAL");
        assertThat(unknown.get("executionId").asText())
                .isEqualTo(desktop.runs().awaitNext().executionId());
    }
}
