package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import java.util.List;
import java.util.Objects;

/** The {@code connection} and {@code pairing} methods. */
final class ConnectionMethods {
    private final Desktop desktop;

    ConnectionMethods(Desktop desktop) {
        this.desktop = desktop;
    }

    static Refusal wrongState() {
        return Refusal.of("INVALID_CONNECTION_STATE", "The connection is not in a state for this method");
    }

    ObjectNode hello(Call call) {
        List<Long> versions = Nodes.elements(call.params().path("protocolVersions"))
                .map(JsonNode::asLong)
                .toList();
        // Hello has to repeat the prelude's offer. The transport does not tell it, and every known client offers 1
        // alone.
        if (!versions.equals(List.of(1L))) {
            throw wrongState();
        }
        call.link().greeted = true;
        return desktop.limits.hello();
    }

    ObjectNode authenticate(Call call) {
        requireUnauthenticated(call);
        PairedDevices.Device device =
                desktop.devices.find(call.text("deviceId"), call.link().peer());
        if (call.params().has("accessToken")) {
            desktop.devices.checkToken(call.text("accessToken"), device);
        }
        return signIn(call.link(), device);
    }

    ObjectNode refresh(Call call) {
        return signIn(call.link(), call.link().device(desktop.limits.get("refreshGraceMs")));
    }

    private ObjectNode signIn(Link link, PairedDevices.Device device) {
        PairedDevices.Token token = desktop.devices.issueToken(device);
        link.authenticate(device, token.expiresAt());
        ObjectNode result = Nodes.object()
                .put("deviceId", device.id())
                .put("accessToken", token.secret())
                .put("expiresAt", Nodes.time(token.expiresAt()));
        ArrayNode grants = result.putObject("authorization").putArray("grants");
        device.grants()
                .forEach(grant ->
                        grants.addObject().put("domain", grant.domain()).put("grantId", grant.id()));
        return result;
    }

    ObjectNode ping(Call call) {
        return Nodes.object().put("nonce", call.text("nonce")).put("serverTime", Nodes.time(desktop.time.millis()));
    }

    ObjectNode endpoints(Call call) {
        call.link().grant(call.text("domain"));
        List<Endpoint> endpoints =
                Objects.requireNonNullElse(desktop.switches.endpoints, List.of(desktop.gateway.endpoint()));
        return Nodes.object("endpoints", Nodes.endpoints(endpoints))
                .put("desktopIdentity", desktop.gateway.identity().text());
    }

    ObjectNode claim(Call call) {
        requireUnauthenticated(call);
        return desktop.invitations.claim(call);
    }

    ObjectNode claimStatus(Call call) {
        PeerId peer = call.link().peer();
        Invitations.Verdict verdict = desktop.invitations.verdict(call.text("claimId"), peer);
        ObjectNode result = verdict.deviceId() == null
                ? Nodes.object()
                : signIn(call.link(), desktop.devices.find(verdict.deviceId(), peer));
        return result.put("status", verdict.status());
    }

    private static void requireUnauthenticated(Call call) {
        if (call.link().isAuthenticated()) {
            throw wrongState();
        }
    }
}
