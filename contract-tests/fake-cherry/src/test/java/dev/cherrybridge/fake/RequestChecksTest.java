package dev.cherrybridge.fake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RequestChecksTest extends DesktopFixture {
    @ParameterizedTest
    @EnumSource
    void eachGenerationHasItsHelloMethodsAndRateLimit(Generation generation) {
        RawClient client = start(generation);
        JsonNode hello = dial().call("connection.hello", "protocolVersions", List.of(1));
        assertThat(hello.has("agentUploadsVersion")).isEqualTo(generation != Generation.V2_1_4);
        assertThat(hello.has("agentMessageSummariesVersion")).isEqualTo(generation.compareTo(Generation.V2_1_10) >= 0);
        assertThat(client.refusal("agent.tasks.get", "taskId", "t"))
                .isEqualTo(generation == Generation.LATEST ? "NOT_FOUND" : "-32601");

        advance(1000);
        boolean soft = generation.compareTo(Generation.V2_1_7) >= 0;
        int budget = soft ? 256 : 64;
        List<Long> ids = IntStream.range(0, budget)
                .mapToObj(i -> client.post("connection.ping", "nonce", "n"))
                .toList();
        assertThat(ids).allMatch(id -> client.reply(id).has("result"));
        if (generation != Generation.V2_1_4) {
            assertThat(client.refusal("agent.content.read"))
                    .as("a tier of its own")
                    .isEqualTo("-32602");
        }
        advance(400);
        long over = client.post("connection.ping", "nonce", "n");
        if (soft) {
            assertThat(client.reply(over).at("/error/data/retryAfterMs").asInt())
                    .isEqualTo(600);
            advance(600);
            client.ping();
        } else {
            assertThat(client.awaitClose()).isEqualTo(1011);
        }
        assertThat(desktop.traffic().rateLimited()).isEqualTo(1);
        assertThat(desktop.traffic().peakPerWindow()).isEqualTo(budget + 1);
    }

    @Test
    void checksComeInADesktopsOrder() {
        desktop = builder().start();
        RawClient client = dial();
        assertThat(client.exchange("[]").at("/error/message").asText()).isEqualTo("Invalid batch");
        JsonNode invalid = client.exchange("{'jsonrpc':'2.0','id':1,'method':'nothing','params':null}");
        assertThat(invalid.at("/error/code").asInt()).isEqualTo(-32600);
        assertThat(invalid.get("id").isNull()).isTrue();
        assertThat(client.refusal("nothing")).isEqualTo("-32601");
        assertThat(client.refusal("agent.agents.list", "limit", "1")).isEqualTo("-32602");
        assertThat(client.refusal("agent.agents.list")).isEqualTo("INVALID_CONNECTION_STATE");
        assertThat(client.refusal("connection.hello", "protocolVersions", List.of(2, 1)))
                .isEqualTo("INVALID_CONNECTION_STATE");

        assertThat(desktop.traffic().invalidRequests())
                .extracting(Traffic.InvalidRequest::method)
                .containsExactly("", "agent.agents.list");
        assertThatThrownBy(desktop.traffic()::assertClean).hasMessageContaining("limit");
    }

    @Test
    void aBatchIsAnsweredAtOnceWithoutItsNotifications() {
        JsonNode replies = start().exchange("[{'jsonrpc':'2.0','id':'a','method':'agent.agents.list'},"
                + "{'jsonrpc':'2.0','method':'agent.agents.list'},{'jsonrpc':'2.0','id':7,'method':'nothing'}]");
        assertThat(column(replies, "/id")).containsExactly("a", "7");
    }

    @Test
    void heldRequestsKeepTheirSlotsAndIds() {
        RawClient client = start(builder().limit("inFlightRequests", 2));
        Hold hold = desktop.faults().always("agent.agents.list").holdReply();
        long first = client.post("agent.agents.list");
        client.post("agent.agents.list");
        hold.awaitHeld(2);

        assertThat(client.refusal("nothing")).isEqualTo("RESOURCE_EXHAUSTED");
        assertThat(client.exchange("{'jsonrpc':'2.0','id':" + first + ",'method':'nothing'}")
                        .at("/error/message")
                        .asText())
                .startsWith("Duplicate");
        hold.release();
        assertThat(client.reply(first).has("result")).isTrue();
        assertThat(desktop.traffic().peakInFlight()).isEqualTo(2);
        assertThat(desktop.traffic().inFlightRefused()).isEqualTo(1);
    }

    @Test
    void aBrokenOrOversizedRecordClosesTheLink() {
        RawClient broken = start();
        broken.sendRecord("{".getBytes(UTF_8));
        RawClient oversized = signIn();
        oversized.post(SEND, oversized.sendParams("c", "s", "樱".repeat(22_000)));

        assertThat(List.of(broken.awaitClose(), oversized.awaitClose())).containsOnly(1011);
        assertThat(desktop.traffic().killed()).hasSize(2);
    }
}
