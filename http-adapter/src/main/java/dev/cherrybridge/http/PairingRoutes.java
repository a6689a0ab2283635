package dev.cherrybridge.http;

import dev.cherrybridge.pool.Pool;
import org.jspecify.annotations.Nullable;

/** {@code /pair}. It answers at once; how the run goes comes on the event stream. */
final class PairingRoutes {
    private final Pool pool;
    private final EventHub events;

    PairingRoutes(Pool pool, EventHub events) {
        this.pool = pool;
        this.events = events;
    }

    void addTo(Router router) {
        router.onJson(
                "POST",
                "/pair",
                (id, body) -> start(
                        body.text("payload").orElseThrow(JsonBody.missing("payload")),
                        body.text("name").orElse(null)));
    }

    private Response start(String payload, @Nullable String name) {
        events.checkOpen();
        return Json.response(202, new Started(pool.pair(payload, name).runId()));
    }

    record Started(String claimId) {}
}
