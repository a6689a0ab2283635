package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The uploads of all grants, with their methods. They survive a restart. */
final class Uploads {
    private static final int MAX_UPLOADS = 256;
    // A desktop stages 8 GiB on disk; these are on the heap.
    private static final long MAX_STAGED_BYTES = 256L << 20;

    // A cancelled upload leaves an empty entry, so that its id cannot be used again.
    private final Map<Key, Optional<Upload>> entries = new HashMap<>();
    private final InstantSource time;
    private final HelloLimits limits;
    private final Owner owner;

    private record Key(PairedDevices.Grant grant, String uploadId) {}

    /** A decoded upload record. */
    record Chunk(JsonNode header, ByteBuffer data) {}

    Uploads(InstantSource time, HelloLimits limits, Owner owner) {
        this.time = time;
        this.limits = limits;
        this.owner = owner;
    }

    ObjectNode prepare(Call call) {
        dropExpired();
        if (!entries.containsKey(key(call))) {
            long length = call.params().path("byteLength").asLong();
            long staged = entries.values().stream()
                    .flatMap(Optional::stream)
                    .mapToLong(Upload::length)
                    .sum();
            if (entries.size() >= MAX_UPLOADS
                    || staged + length > MAX_STAGED_BYTES
                    || length > limits.get("agentUploadFileBytes")) {
                throw Refusal.exhausted("There is no room for the upload");
            }
            entries.put(key(call), Optional.of(new Upload(call.params(), time)));
        }
        Upload upload = find(key(call));
        if (!upload.wasPreparedWith(call.params())) {
            throw Refusal.of("IDEMPOTENCY_CONFLICT", "The upload was prepared with other metadata");
        }
        return upload.json();
    }

    ObjectNode get(Call call) {
        return find(key(call)).json();
    }

    ObjectNode resume(Call call) {
        Upload upload = find(key(call));
        upload.resume(call);
        return upload.json();
    }

    ObjectNode write(Call call, ByteBuffer data) {
        return find(key(call)).write(call, data);
    }

    ObjectNode complete(Call call) {
        Upload upload = find(key(call));
        if (upload.complete(call)) {
            owner.execute(upload::verify);
        }
        return upload.json();
    }

    ObjectNode cancel(Call call) {
        entries.replace(key(call), Optional.empty());
        return Nodes.object().put("cancelled", true);
    }

    /** The files that a send names. */
    List<PartBody.File> attach(PairedDevices.Grant grant, JsonNode attachments) {
        List<PartBody.File> files = Nodes.elements(attachments)
                .map(each -> find(new Key(grant, Nodes.text(each, "uploadId"))).file())
                .toList();
        long bytes = files.stream().mapToLong(file -> file.blob().length()).sum();
        if (!files.isEmpty()
                && (bytes > limits.get("agentUploadMessageBytes") || files.size() > limits.get("agentUploadFiles"))) {
            throw Refusal.exhausted("The attachments are too much for one message");
        }
        return files;
    }

    private Upload find(Key key) {
        dropExpired();
        return entries.getOrDefault(key, Optional.empty()).orElseThrow(() -> Refusal.notFound("Upload"));
    }

    private void dropExpired() {
        entries.values()
                .removeIf(entry -> entry.filter(upload -> upload.expiresAt() <= time.millis())
                        .isPresent());
    }

    private static Key key(Call call) {
        return new Key(call.link().grant("agent"), call.text("uploadId"));
    }
}
