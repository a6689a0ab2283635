package dev.cherrybridge.fake;

import static dev.cherrybridge.fake.RawClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultsTest extends DesktopFixture {
    private static final String AGENTS = "agent.agents.list";

    @Test
    void countedFaultsComeInOrderAndBeforeStandingOnes() {
        RawClient client = start();
        desktop.faults().always(AGENTS).rewrite((params, result) -> result.put("nextCursor", "loop"));
        desktop.faults().next(AGENTS).times(2).fail("RATE_LIMITED", json("retryAfterMs", 5));
        desktop.faults().next(AGENTS).after(1).failRpc(-32603, "Internal error");
        desktop.faults().next(AGENTS).where(params -> params.has("limit")).neverAnswer();

        assertThat(client.refusal(AGENTS)).isEqualTo("RATE_LIMITED");
        assertThat(client.reply(client.post(AGENTS))
                        .at("/error/data/retryAfterMs")
                        .asInt())
                .isEqualTo(5);
        assertThat(client.call(AGENTS).get("nextCursor").asText()).isEqualTo("loop");
        assertThat(client.refusal(AGENTS)).isEqualTo("-32603");
        assertThat(client.hasReply(client.post(AGENTS, "limit", 1))).isFalse();
        assertThat(desktop.traffic().awaitRequest(AGENTS, 5).param("limit")).isEqualTo("1");

        desktop.faults().clear();
        desktop.faults().everyAgentCall().delay(Duration.ofMillis(1));
        assertThat(client.call(AGENTS).get("nextCursor").isNull()).isTrue();
        assertThatThrownBy(() -> desktop.faults().next("agent.send")).hasMessageContaining("no method agent.send");
    }

    @Test
    void aDroppedRequestNeverRunsAndAHeldOneOutlivesItsLink() {
        RawClient dropped = start();
        Object[] params = dropped.sendParams("c", "s", "hi");
        desktop.faults().next(SEND).dropBeforeRunning();
        Hold hold = desktop.faults().next(SEND).holdRequest();
        dropped.post(SEND, params);
        assertThat(dropped.awaitClose()).isEqualTo(1006);

        RawClient held = signIn();
        held.post(SEND, params);
        hold.awaitHeld();
        desktop.faults().dropLinks(1013);
        assertThat(held.awaitClose()).isEqualTo(1013);
        assertThat(desktop.runs().started()).isEmpty();
        hold.release();
        assertThat(desktop.runs().started()).hasSize(1);
        desktop.traffic().assertClean();
    }

    @Test
    void aStallPacksPacedRequestsIntoOneWindow() {
        RawClient client = start(Generation.V2_1_6);
        desktop.faults().stall();
        for (int i = 0; i < 65; i++) {
            client.post("connection.ping", "nonce", "n");
            advance(50);
        }
        signIn().call(AGENTS);
        assertThat(desktop.traffic().count("connection.ping")).isZero();

        desktop.faults().resume();
        assertThat(client.awaitClose()).isEqualTo(1011);
        desktop.traffic().awaitConnections(1);
    }

    @Test
    void aStallHoldsEventsBackAndLosesNone() {
        RawClient client = start();
        Follower follower = new Follower(client, "s");
        desktop.faults().stallAll();
        RawClient late = dial();
        long hello = late.post("connection.hello", "protocolVersions", List.of(1));
        desktop.runs().startLocal("s", "hi").say("later").finish();
        desktop.traffic().awaitConnections(2);
        assertThat(desktop.traffic().count("connection.hello")).isEqualTo(1);

        desktop.faults().resume();
        follower.catchUp();
        assertThat(follower.endedTexts()).containsExactly("later");
        assertThat(late.reply(hello).has("result")).isTrue();
    }

    @Test
    void sendsTheClosedNotification() {
        RawClient client = start();
        desktop.faults().sendConnectionClosed("GRANT_REVOKED");
        assertThat(client.awaitNotification().get("method").asText()).isEqualTo("connection.closed");
    }
}
