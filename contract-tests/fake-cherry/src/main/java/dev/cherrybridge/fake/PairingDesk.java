package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import java.util.List;
import java.util.function.Supplier;

/** What a desktop's user does on its device connections page. Thread-safe. */
public final class PairingDesk {
    private final Desktop desktop;
    private final Gateway gateway;

    PairingDesk(Desktop desktop) {
        this.desktop = desktop;
        this.gateway = desktop.gateway;
    }

    /** A client's claim on the invitation, as the desktop's user sees it. */
    public record Claim(
            String claimId,
            String verificationCode,
            PeerId identity,
            String deviceName,
            String platform,
            List<String> capabilities) {
        /** Copies the capabilities. */
        public Claim {
            capabilities = List.copyOf(capabilities);
        }

        /** Leaves the verification code out. */
        @Override
        public String toString() {
            return "Claim of " + identity;
        }
    }

    /** Replaces the invitation and returns the text of its QR code: version 2, or version 3 under TLS. */
    public String invite() {
        Endpoint own = gateway.endpoint();
        return own.secure() ? inviteV3(List.of(own)) : inviteV2(List.of(own.host()));
    }

    /** Replaces the invitation by one of version 2 that lists these IP addresses with the desktop's port. */
    public String inviteV2(List<String> ips) {
        ObjectNode payload =
                Nodes.object().put("v", 2).put("port", gateway.endpoint().port());
        ArrayNode list = payload.putArray("ips");
        ips.forEach(list::add);
        return invite(payload);
    }

    /** Replaces the invitation by one of version 3 that lists these endpoints, in any generation. */
    public String inviteV3(List<Endpoint> endpoints) {
        return invite(Nodes.object().put("v", 3).set("endpoints", Nodes.endpoints(endpoints)));
    }

    private String invite(ObjectNode payload) {
        payload.put("t", "cherry-studio-pair")
                .put("name", desktop.name)
                .put("desktopIdentity", gateway.identity().text());
        payload.putArray("protocolVersions").add(1);
        payload.setAll(desktop.owner.call(() -> desktop.invitations.renew(desktop.limits.get("invitationMs"))));
        return payload.toString();
    }

    /** Waits until the current invitation has a claim. */
    public Claim awaitClaim() {
        return desktop.owner.await("a pairing claim", desktop.invitations::currentClaim);
    }

    /** Waits for a claim, grants all that it asks for, and returns the device id. */
    public String approve() {
        return approve(awaitClaim().capabilities());
    }

    /** Waits for a claim, grants these of its capabilities, and returns the device id. */
    public String approve(List<String> capabilities) {
        awaitClaim();
        return changeGrants(() -> desktop.invitations.approve(capabilities));
    }

    /** Waits for a claim and rejects it. */
    public void reject() {
        awaitClaim();
        desktop.owner.run(desktop.invitations::reject);
    }

    /** Ends the invitation now, as if its time had run out. */
    public void expireInvitation() {
        desktop.owner.run(desktop.invitations::cancel);
    }

    /** Pairs a key for the {@code agent} capability with no invitation, and returns its device id. */
    public String admit(PeerId identity) {
        return changeGrants(() -> desktop.devices
                .pair(identity, "Admitted device", List.of("agent"))
                .id());
    }

    /** The ids of the paired devices, oldest first. */
    public List<String> deviceIds() {
        return desktop.owner.call(() ->
                desktop.devices.all().stream().map(PairedDevices.Device::id).toList());
    }

    /** Removes a device with its receipts, and closes its connections with 1008. */
    public void revoke(String deviceId) {
        changeGrants(() -> {
            desktop.devices.remove(deviceId);
            desktop.receipts.forget(deviceId);
            return deviceId;
        });
    }

    /** Takes one capability from a device, and closes its connections with 1008. */
    public void revoke(String deviceId, String capability) {
        changeGrants(() -> {
            desktop.devices.revoke(deviceId, capability);
            return deviceId;
        });
    }

    /** Sets what {@code connection.endpoints} answers, which at first is the desktop's own address. */
    public void advertise(List<Endpoint> endpoints) {
        List<Endpoint> copy = List.copyOf(endpoints);
        desktop.owner.run(() -> desktop.switches.endpoints = copy);
    }

    private String changeGrants(Supplier<String> change) {
        return desktop.owner.call(() -> {
            String deviceId = change.get();
            desktop.sweep();
            return deviceId;
        });
    }
}
