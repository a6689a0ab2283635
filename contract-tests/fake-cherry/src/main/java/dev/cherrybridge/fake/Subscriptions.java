package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The subscriptions of one connection, with their methods. */
final class Subscriptions {
    private final Map<String, Subscription> byId = new LinkedHashMap<>();
    private final Desktop desktop;
    private final Link link;

    Subscriptions(Desktop desktop, Link link) {
        this.desktop = desktop;
        this.link = link;
    }

    ObjectNode subscribe(Call call) {
        StoredSession session = desktop.catalog.requested(call.params());
        if (follows(session.id)) {
            throw Refusal.conflict("This connection already follows the session");
        }
        if (byId.size() >= desktop.limits.get("subscriptions")) {
            throw Refusal.exhausted("Too many subscriptions");
        }
        Journal journal = desktop.journals.open(session);
        journal.trim();
        JsonNode cursor = call.params().path("cursor");
        Optional<String> reason = whyNoReplay(journal, cursor);
        long from = reason.isPresent() ? journal.seq() : Nodes.decimal(cursor, "seq");
        Subscription subscription =
                new Subscription(journal, from, desktop.time.millis() + desktop.limits.get("checkpointMs"));
        byId.put(subscription.id, subscription);
        ObjectNode result = Nodes.object().put("subscriptionId", subscription.id);
        if (reason.isPresent()) {
            Checkpoint checkpoint = journal.checkpoint(subscription.leaseEndsAt);
            subscription.checkpoint = checkpoint;
            return result.put("mode", "checkpoint")
                    .put("reason", reason.get())
                    .set("checkpoint", checkpoint.descriptor());
        }
        result.put("mode", "replay").put("leaseExpiresAt", Nodes.time(subscription.leaseEndsAt));
        result.set("fromCursor", journal.cursor(from));
        return result.set("highWatermark", journal.cursor(journal.seq()));
    }

    private static Optional<String> whyNoReplay(Journal journal, JsonNode cursor) {
        if (cursor.isMissingNode()) {
            return Optional.of("no cursor");
        }
        if (!journal.issued(cursor)) {
            return Optional.of("epoch changed");
        }
        long seq = Nodes.decimal(cursor, "seq");
        if (seq > journal.seq()) {
            return Optional.of("cursor ahead of watermark");
        }
        return journal.retainsAllAfter(seq) ? Optional.empty() : Optional.of("replay window evicted");
    }

    ObjectNode readCheckpoint(Call call) {
        Subscription subscription = requested(call);
        Checkpoint checkpoint = Refusal.found(subscription.checkpoint, "Checkpoint");
        if (leaseEnded(subscription)) {
            throw Refusal.of("CHECKPOINT_EXPIRED", "The checkpoint has expired");
        }
        return checkpoint.page(call);
    }

    ObjectNode activate(Call call) {
        Subscription subscription = requested(call);
        if (subscription.active || !subscription.startsAt(call.params().path("appliedCursor"))) {
            throw Refusal.conflict("The subscription is active, or was prepared at another cursor");
        }
        if (leaseEnded(subscription) || subscription.lostItsPlace()) {
            String reason = leaseEnded(subscription) ? "CHECKPOINT_EXPIRED" : "RESET_REQUIRED";
            end(subscription, reason);
            throw Refusal.of(reason, "Subscribe again");
        }
        subscription.active = true;
        subscription.checkpoint = null;
        return Nodes.object().put("subscriptionId", subscription.id).put("status", "active");
    }

    ObjectNode acknowledge(Call call) {
        JsonNode cursor = call.params().path("cursor");
        requested(call).acknowledge(cursor);
        return Nodes.object("acknowledged", cursor);
    }

    ObjectNode close(Call call) {
        byId.remove(call.text("subscriptionId"));
        return Nodes.object().put("closed", true);
    }

    private Subscription requested(Call call) {
        return Refusal.found(byId.get(call.text("subscriptionId")), "Subscription");
    }

    private boolean leaseEnded(Subscription subscription) {
        return !subscription.active && desktop.time.millis() > subscription.leaseEndsAt;
    }

    private Stream<Subscription> of(String sessionId) {
        return byId.values().stream().filter(each -> each.journal.sessionId.equals(sessionId));
    }

    boolean follows(String sessionId) {
        return of(sessionId).findAny().isPresent();
    }

    Stream<Subscription> active() {
        return byId.values().stream().filter(each -> each.active);
    }

    /** The bytes behind a ref of a checkpoint that is not yet activated. */
    Optional<Blob> pinned(String sessionId, ContentKey key) {
        return of(sessionId).findAny().map(each -> each.checkpoint).flatMap(checkpoint -> checkpoint.content(key));
    }

    /** Sends what the credit allows. */
    void pump() {
        for (Subscription subscription : active().toList()) {
            if (subscription.lostItsPlace()) {
                end(subscription, "RESET_REQUIRED");
                continue;
            }
            // The reply to an activation precedes the first event, also when a fault holds that reply back.
            while (subscription.canSend(desktop.limits.get("unackedBytes")) && !link.isActivating(subscription.id)) {
                push("agent.events", subscription.nextBatch());
            }
        }
    }

    void reset(String sessionId) {
        of(sessionId).toList().forEach(subscription -> end(subscription, "RESET_REQUIRED"));
    }

    void sweep() {
        byId.values().removeIf(this::leaseEnded);
    }

    private void end(Subscription subscription, String reason) {
        byId.remove(subscription.id);
        push(
                "agent.subscriptions.resetRequired",
                Nodes.object().put("subscriptionId", subscription.id).put("reason", reason));
    }

    private void push(String method, ObjectNode params) {
        if (!desktop.switches.eventsMuted) {
            link.sendNotification(method, params);
        }
    }
}
