package dev.cherrybridge.suite.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.fake.FakeCard;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.fake.FakeMessage;
import dev.cherrybridge.fake.FakePart;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.protocol.DialException;
import dev.cherrybridge.protocol.agent.Question;
import dev.cherrybridge.testkit.FakeDesktopExtension;
import dev.cherrybridge.tools.client.HistoryMessage;
import dev.cherrybridge.tools.client.HistoryPart;
import dev.cherrybridge.tools.client.PageRequest;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.NoiseDialer;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Controls of the fake that are there for a harness's tests, seen through the real client. */
@ExtendWith(NettyLeakCheck.class)
class FakeControlsTest {
    @RegisterExtension
    final FakeDesktopExtension cherry = FakeDesktopExtension.create();

    @Test
    void aPausedMessageWithALongToolCallIsReadBack() throws InterruptedException {
        String output = "\"" + "x".repeat(100_000) + "\"";
        cherry.fake()
                .contents()
                .addSession("s-1")
                .addMessages(
                        "s-1",
                        FakeMessage.assistant(FakePart.toolCall("ls", "{}", output))
                                .paused());

        HistoryMessage message =
                cherry.desktop().read("s-1", PageRequest.DEFAULT).messages().get(0);

        assertThat(message.toJson().path("status").asText()).isEqualTo("paused");
        assertThat(message.parts()).extracting(HistoryPart::content).containsExactly("{}", output);
        assertThat(cherry.fake().traffic().peakContentPerWindow()).isPositive();
    }

    @Test
    void aStoredQuestionIsListedWithItsOptions() throws InterruptedException {
        cherry.fake().contents().addSession("s-1").addStoredQuestion("s-1", FakeCard.Question.of("Which?", "A", "B"));

        Question asked = cherry.desktop()
                .cards("s-1", false, PageRequest.DEFAULT)
                .items()
                .get(0)
                .questions()
                .get(0);

        assertThat(asked.question()).isEqualTo("Which?");
        assertThat(asked.options()).extracting(Question.Option::label).containsExactly("A", "B");
    }

    @Test
    void theSystemWorkspaceCanBeWithdrawn() throws InterruptedException {
        assertThat(offersSystemWorkspace()).isTrue();

        cherry.fake().contents().offerSystemWorkspace(false);

        assertThat(offersSystemWorkspace()).isFalse();
    }

    @Test
    void anExpiredInvitationPairsNobody() {
        String paired = cherry.deviceId();
        String invitation = cherry.fake().pairing().invite();
        cherry.fake().pairing().expireInvitation();

        assertThat(cherry.bridge().pool().pair(invitation, "Late").outcome().join())
                .isInstanceOf(PairingOutcome.Failed.class);
        assertThat(cherry.fake().pairing().deviceIds()).containsExactly(paired);
    }

    @Test
    void aConnectionPastTheCapIsToldThatTheDesktopIsBusy() {
        cherry.withFake(fake -> fake.connectionsPerAddress(1)).bridge();

        try (NoiseDialer second = NoiseDialer.builder(Identity.generate()).build()) {
            assertThatThrownBy(
                            second.dial(cherry.fake().endpoint(), cherry.fake().identity())::join)
                    .cause()
                    .isInstanceOfSatisfying(
                            DialException.class, e -> assertThat(e.kind()).isEqualTo(DialException.Kind.BUSY));
        }
    }

    private boolean offersSystemWorkspace() throws InterruptedException {
        return cherry.desktop()
                .workspaces(FakeDesktop.AGENT_ID, PageRequest.DEFAULT)
                .systemWorkspace();
    }
}
