package dev.cherrybridge.fake;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;

/** The limits that hello announces. Code that enforces one reads it from here, so that a test can change it. */
final class HelloLimits {
    private final Map<String, Long> values = new LinkedHashMap<>();
    private final Generation generation;

    HelloLimits(Generation generation) {
        this.generation = generation;
        set("recordBytes", 65_536);
        set("eventBatchBytes", 16_384);
        set("contentBytes", 24_576);
        set("pageItems", 100);
        set("inFlightRequests", 16);
        set("batchEntries", 16);
        set("unackedBytes", 262_144);
        set("queuedBytes", 1_048_576);
        set("subscriptions", 8);
        set("replayBytes", 8_388_608);
        set("replayMs", 300_000);
        set("globalReplayBytes", 67_108_864);
        set("checkpointMs", 300_000);
        set("globalCheckpointBytes", 33_554_432);
        set("heartbeatMs", 20_000);
        set("idleMs", 60_000);
        set("invitationMs", 120_000);
        set("tokenMs", 600_000);
        set("refreshGraceMs", 30_000);
        if (generation.hasUploads()) {
            set("agentUploadFileBytes", 1L << 30);
            set("agentUploadMessageBytes", 1L << 31);
            set("agentUploadFiles", 8);
            set("agentUploadChunkBytes", 1_048_576);
            set("agentUploadWindow", 2);
        }
    }

    void set(String name, long value) {
        if (value < 1) {
            throw new IllegalArgumentException("The limit " + name + " was " + value + "; pass a positive value");
        }
        values.put(name, value);
    }

    long get(String name) {
        return requireNonNull(values.get(name), name);
    }

    ObjectNode hello() {
        ObjectNode hello = Nodes.object().put("protocolVersion", 1).put("heartbeatMs", get("heartbeatMs"));
        ObjectNode limits = hello.putObject("limits");
        values.forEach(limits::put);
        hello.put("agentFailureVersion", 1).put("connectionEndpointsVersion", 1);
        if (generation.hasUploads()) {
            hello.put("agentUploadsVersion", 1)
                    .put("agentUploadChecksum", "sha256")
                    .put("agentAttachmentSelections", true);
        }
        if (generation.hasPageBudget()) {
            hello.put("agentMessageSummariesVersion", 1);
        }
        return hello;
    }
}
