package dev.cherrybridge.pool.archive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceStoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A valid device list, with the JSON it came from, so that keys we do not know survive a rewrite. Immutable. */
final class Archive {
    static final int VERSION = 4;

    private final ObjectNode json;
    private final Map<String, ObjectNode> recordsById;
    private final List<Device> devices;

    private Archive(ObjectNode json, Map<String, ObjectNode> recordsById, List<Device> devices) {
        this.json = json;
        this.recordsById = recordsById;
        this.devices = List.copyOf(devices);
    }

    static Archive empty() {
        return new Archive(JsonNodeFactory.instance.objectNode().put("schemaVersion", VERSION), Map.of(), List.of());
    }

    static Archive of(JsonNode json) throws InvalidArchiveException {
        JsonNode version = json.path("schemaVersion");
        if (!DeviceRecord.isWhole(version) || version.asInt() < 1) {
            throw new InvalidArchiveException(
                    "schemaVersion must be a whole number from 1 to " + VERSION + ", without quotes");
        }
        if (version.asInt() > VERSION) {
            throw new InvalidArchiveException("schemaVersion " + version.asInt() + " is newer than " + VERSION
                    + ", so it needs a newer Cherry Bridge");
        }
        if (!json.path("devices").isArray()) {
            throw new InvalidArchiveException("devices must be a list");
        }
        Map<String, ObjectNode> recordsById = new HashMap<>();
        List<Device> devices = new ArrayList<>();
        for (JsonNode element : json.path("devices")) {
            if (!(element instanceof ObjectNode record)) {
                throw new InvalidArchiveException("devices[" + devices.size() + "] must be an object");
            }
            Device device = new DeviceRecord(record, devices.size(), version.asInt()).read();
            if (recordsById.put(device.deviceId(), record) != null) {
                throw new InvalidArchiveException("devices[" + devices.size() + "].deviceId repeats an earlier one");
            }
            devices.add(device);
        }
        return new Archive((ObjectNode) json, recordsById, devices);
    }

    /** This archive in the current version, holding {@code next}. It is read back, so nothing unreadable is stored. */
    Archive with(List<Device> next) {
        ObjectNode rewritten = json.deepCopy().put("schemaVersion", VERSION);
        ArrayNode records = rewritten.putArray("devices");
        for (Device device : next) {
            ObjectNode previous = recordsById.get(device.deviceId());
            ObjectNode record = previous == null ? records.objectNode() : previous.deepCopy();
            DeviceRecord.write(device, record);
            records.add(record);
        }
        try {
            return of(rewritten);
        } catch (InvalidArchiveException e) {
            throw new DeviceStoreException("The change was not saved: " + e.getMessage() + ".", null);
        }
    }

    List<Device> devices() {
        return devices;
    }

    int version() {
        return json.path("schemaVersion").asInt();
    }

    /** Not to be modified. */
    JsonNode json() {
        return json;
    }
}
