package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code agent.attachments.present}, which on a desktop only moves a progress display. */
final class Selections {
    private static final int MAX_SELECTIONS = 256;

    private final Map<Key, Shown> shown = new LinkedHashMap<>();
    private final Catalog catalog;

    private record Key(PairedDevices.Grant grant, String selectionId) {}

    private record Shown(String sessionId, long sequence) {}

    Selections(Catalog catalog) {
        this.catalog = catalog;
    }

    ObjectNode present(Call call) {
        Key key = new Key(call.link().grant("agent"), call.text("selectionId"));
        Shown next = new Shown(catalog.requested(call.params()).id, call.decimal("sequence"));
        Shown last = shown.get(key);
        boolean accepted =
                last == null || (last.sessionId().equals(next.sessionId()) && last.sequence() < next.sequence());
        if (accepted) {
            shown.put(key, next);
        }
        if (shown.size() > MAX_SELECTIONS) {
            shown.remove(shown.keySet().iterator().next());
        }
        return Nodes.object().put("accepted", accepted);
    }
}
