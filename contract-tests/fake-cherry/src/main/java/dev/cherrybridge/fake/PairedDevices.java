package dev.cherrybridge.fake;

import dev.cherrybridge.protocol.PeerId;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The devices that a desktop has approved, their grants and their tokens. */
final class PairedDevices {
    private static final int MAX_TOKENS = 128;

    private final Map<String, Device> byId = new LinkedHashMap<>();
    private final List<Token> tokens = new ArrayList<>();
    private final InstantSource time;
    private final HelloLimits limits;

    record Grant(String deviceId, String domain, String id) {}

    record Device(String id, PeerId identity, String name, List<Grant> grants) {
        Optional<Grant> grant(String domain) {
            return grants.stream()
                    .filter(grant -> grant.domain().equals(domain))
                    .findFirst();
        }
    }

    record Token(String secret, Device device, long expiresAt) {
        @Override
        public String toString() {
            return "Token of " + device.id();
        }
    }

    PairedDevices(InstantSource time, HelloLimits limits) {
        this.time = time;
        this.limits = limits;
    }

    Collection<Device> all() {
        return byId.values();
    }

    /** A key that pairs again keeps its device id and gets new grants. */
    Device pair(PeerId identity, String name, List<String> capabilities) {
        String id = all().stream()
                .filter(each -> each.identity().equals(identity))
                .map(Device::id)
                .findFirst()
                .orElseGet(Nodes::newId);
        Device device = new Device(
                id,
                identity,
                name,
                capabilities.stream()
                        .map(domain -> new Grant(id, domain, Nodes.newId()))
                        .toList());
        byId.put(id, device);
        return device;
    }

    void remove(String deviceId) {
        byId.remove(Catalog.known(byId, deviceId, "device").id());
    }

    void revoke(String deviceId, String domain) {
        Device device = Catalog.known(byId, deviceId, "device");
        List<Grant> kept = device.grants().stream()
                .filter(grant -> !grant.domain().equals(domain))
                .toList();
        byId.put(deviceId, new Device(deviceId, device.identity(), device.name(), kept));
    }

    boolean isCurrent(Device device) {
        return device.equals(byId.get(device.id()));
    }

    Device find(String deviceId, PeerId identity) {
        Device device = byId.get(deviceId);
        if (device == null
                || !device.identity().equals(identity)
                || device.grants().isEmpty()) {
            throw Refusal.of("UNAUTHENTICATED", "The device is not paired");
        }
        return device;
    }

    Token issueToken(Device device) {
        tokens.removeIf(token -> token.expiresAt() <= time.millis());
        List<Token> own = tokens.stream()
                .filter(token -> token.device().id().equals(device.id()))
                .toList();
        if (own.size() == 2) {
            tokens.remove(own.get(0));
        }
        if (tokens.size() >= MAX_TOKENS) {
            throw Refusal.exhausted("Too many live tokens");
        }
        Token token = new Token(Nodes.newSecret(), device, time.millis() + limits.get("tokenMs"));
        tokens.add(token);
        return token;
    }

    void checkToken(String secret, Device device) {
        Token token = tokens.stream()
                .filter(each -> each.secret().equals(secret) && each.expiresAt() > time.millis())
                .findFirst()
                .orElseThrow(() -> Refusal.of("TOKEN_EXPIRED", "The token is unknown or has expired"));
        if (!token.device().equals(device)) {
            throw Refusal.of("UNAUTHENTICATED", "The token belongs to other grants");
        }
    }

    void forgetTokens() {
        tokens.clear();
    }
}
