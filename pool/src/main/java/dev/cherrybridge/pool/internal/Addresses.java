package dev.cherrybridge.pool.internal;

import dev.cherrybridge.pool.Device;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.Hosts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Pure rules for a device's dial list. */
public final class Addresses {
    public static final int MAX_HOSTS = 32;

    private Addresses() {}

    public static boolean contains(Collection<String> hosts, String host) {
        String wanted = Hosts.normalize(host);
        return hosts.stream().anyMatch(each -> Hosts.normalize(each).equals(wanted));
    }

    public static Device with(Device device, List<Endpoint> endpoints, List<String> forgotten) {
        return new Device(
                device.deviceId(),
                device.displayName(),
                endpoints,
                device.port(),
                device.identity(),
                device.grants(),
                device.enabled(),
                forgotten);
    }

    /** Appends the hosts that are neither known nor forgotten, while there is room. It changes no entry. */
    static Device learn(Device device, List<Endpoint> offered) {
        List<Endpoint> endpoints = new ArrayList<>(device.endpoints());
        List<String> taken = new ArrayList<>(device.hosts());
        taken.addAll(device.forgottenHosts());
        for (Endpoint endpoint : offered) {
            if (endpoints.size() < MAX_HOSTS && !contains(taken, endpoint.host())) {
                endpoints.add(endpoint);
                taken.add(endpoint.host());
            }
        }
        return with(device, endpoints, device.forgottenHosts());
    }
}
