package dev.cherrybridge.fake;

import static dev.cherrybridge.fake.RawClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HistoryTest extends DesktopFixture {
    private static FakeMessage repeated(int parts, String text) {
        return FakeMessage.assistant(
                Collections.nCopies(parts, FakePart.text(text)).toArray(FakePart[]::new));
    }

    @ParameterizedTest
    @EnumSource(names = {"V2_1_4", "V2_1_10"})
    void servesEveryKindOfPart(Generation generation) {
        RawClient client = start(generation);
        String longText = "樱桃🍒".repeat(3000);
        desktop.contents()
                .addMessages(
                        "s",
                        FakeMessage.user("hi"),
                        FakeMessage.assistant(
                                        FakePart.text(longText),
                                        FakePart.reasoning("hm"),
                                        FakePart.failedToolCall("ls", "{}", "no"),
                                        FakePart.file("a.bin", "application/octet-stream", new byte[] {1, 2}),
                                        FakePart.attachment("image/png", null))
                                .withId("m")
                                .failed("quota", "Out of credit"));

        JsonNode messages = client.messages("s");
        assertThat(column(messages, "/status")).containsExactly("error", "success");
        JsonNode parts = client.parts("s", messages.get(0));
        assertThat(column(parts, "/partId")).containsExactly("m:0", "m:1", "m:2:in", "m:2:out", "m:3", "m:4", "m:5");
        assertThat(parts.at("/4/kind").asText()).isEqualTo(generation == Generation.V2_1_4 ? "data" : "file");
        assertThat(parts.at("/5/content/text").asText()).isEqualTo("{\"mediaType\":\"image/png\",\"filename\":null}");
        assertThat(parts.at("/6/name").asText()).isEqualTo("data-error");
        assertThat(client.read("s", parts.at("/0/content/ref"))).isEqualTo(longText.getBytes(UTF_8));

        desktop.faults().corruptContent("m:0");
        assertThat(client.read("s", parts.at("/0/content/ref"))).hasSize(30_000).isNotEqualTo(longText.getBytes(UTF_8));
    }

    @Test
    void anOversizedPageDropsAnOlderDesktopsLink() {
        RawClient client = start(Generation.V2_1_7);
        desktop.contents().addMessages("s", repeated(40, "x".repeat(4000)).withId("m"));
        client.post(
                "agent.parts.list", "sessionId", "s", "messageId", "m", "messageRevision", client.idleRevision("s"));
        assertThat(client.awaitClose()).isEqualTo(1008);
    }

    @Test
    void aNewerDesktopCutsPagesToItsBudget() {
        RawClient client = start();
        desktop.contents().addMessages("s", repeated(40, "x".repeat(4000)));
        assertThat(client.parts("s", client.messages("s").get(0))).hasSize(15);

        desktop.contents().addMessages("s", repeated(2000, "x"), FakeMessage.user("newest"));
        String revision = client.idleRevision("s");
        JsonNode first = client.call("agent.messages.list", "sessionId", "s", "historyRevision", revision);
        assertThat(first.get("items")).hasSize(1);
        JsonNode stuck = client.reply(client.post(
                "agent.messages.list",
                "sessionId",
                "s",
                "historyRevision",
                revision,
                "cursor",
                first.get("nextCursor")));
        assertThat(stuck.at("/error/data/details/kind").asText()).isEqualTo("ITEM_TOO_LARGE");
        assertThat(client.call(
                                "agent.messages.list",
                                "sessionId",
                                "s",
                                "historyRevision",
                                revision,
                                "partsMode",
                                "paged",
                                "cursor",
                                "nonsense")
                        .get("items"))
                .hasSize(3);

        desktop.contents().rename("s", "Renamed");
        assertThat(client.refusal("agent.messages.list", "sessionId", "s", "historyRevision", revision))
                .isEqualTo("REVISION_EXPIRED");
    }

    @Test
    void aSessionWalkMeetsAnEmptyPageWherePinnedSessionsEnd() {
        RawClient client = start();
        desktop.contents().addSession("t").addSession("u").pin("t", true);
        JsonNode page = client.call("agent.sessions.list", "limit", 1);
        List<List<String>> pages = new ArrayList<>(List.of(column(page.get("items"), "/sessionId")));
        while (page.hasNonNull("nextCursor")) {
            page = client.call("agent.sessions.list", "limit", 1, "cursor", page.get("nextCursor"));
            pages.add(column(page.get("items"), "/sessionId"));
        }
        assertThat(pages).containsExactly(List.of("t"), List.of(), List.of("s"), List.of("u"));
        assertThat(column(
                        client.call("agent.sessions.list", "cursor", "nonsense").get("items"), "/sessionId"))
                .containsExactly("t", "s", "u");
        assertThat(client.refusal("agent.agents.list", "cursor", "nonsense")).isEqualTo("NOT_FOUND");
    }

    @Test
    void createsSessionsInKnownWorkspaces() {
        RawClient client = start();
        assertThat(client.call("agent.workspaces.list", "agentId", FakeDesktop.AGENT_ID)
                        .get("systemWorkspace")
                        .asBoolean())
                .isTrue();
        JsonNode made = client.call(
                "agent.sessions.create",
                "commandId",
                "a",
                "agentId",
                FakeDesktop.AGENT_ID,
                "workspace",
                json("kind", "system"));
        assertThat(client.call("agent.sessions.get", "sessionId", made.get("sessionId"))
                        .at("/session/workspaceKind")
                        .asText())
                .isEqualTo("system");
        assertThat(outcome(client.call(
                        "agent.sessions.create",
                        "commandId",
                        "b",
                        "agentId",
                        FakeDesktop.AGENT_ID,
                        "workspaceId",
                        "none")))
                .isEqualTo("rejected NOT_FOUND");
    }

    @Test
    void servesTasksWithCursorsBoundToTheirFilters() {
        RawClient client = start(Generation.LATEST);
        desktop.contents()
                .addTask("daily", FakeDesktop.AGENT_ID, "Daily", FakeTask.cron("0 9 * * *", "p".repeat(5000)))
                .addTask("hourly", FakeDesktop.AGENT_ID, "Hourly", FakeTask.every(Duration.ofHours(1), "p"))
                .addTask(
                        "once",
                        FakeDesktop.AGENT_ID,
                        "Once",
                        FakeTask.once(Instant.EPOCH, "p").withStatus(FakeTask.Status.MISSED));
        for (FakeTask.RunStatus status : FakeTask.RunStatus.values()) {
            desktop.contents().addTaskRun("daily", status, status == FakeTask.RunStatus.COMPLETED ? "s" : null);
        }

        JsonNode page = client.call("agent.tasks.list", "limit", 2);
        assertThat(column(page.get("items"), "/taskId")).containsExactly("once", "hourly");
        assertThat(client.call("agent.tasks.list", "cursor", page.get("nextCursor"))
                        .get("items"))
                .hasSize(1);
        assertThat(client.refusal("agent.tasks.list", "cursor", page.get("nextCursor"), "statuses", List.of("active")))
                .isEqualTo("NOT_FOUND");
        JsonNode runs = client.call("agent.tasks.runs.list", "taskId", "daily").get("items");
        assertThat(column(runs, "/status")).containsExactly("cancelled", "failed", "completed", "running", "queued");
        assertThat(client.call("agent.tasks.runs.get", "taskId", "daily", "runId", runs.at("/2/runId"))
                        .get("run"))
                .isEqualTo(runs.get(2));
        assertThat(client.call("agent.sessions.list", "taskId", "daily").get("items"))
                .hasSize(1);
        JsonNode ref = client.call("agent.tasks.get", "taskId", "daily").at("/task/prompt/ref");
        assertThat(client.call(
                                "agent.tasks.content.read",
                                "taskId",
                                "daily",
                                "contentId",
                                ref.get("contentId"),
                                "revision",
                                ref.get("revision"),
                                "offset",
                                "0",
                                "maxBytes",
                                9000)
                        .get("nextOffset")
                        .asText())
                .isEqualTo("5000");
    }
}
