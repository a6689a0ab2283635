package dev.cherrybridge.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceStatus;
import dev.cherrybridge.pool.Pool;
import dev.cherrybridge.pool.PoolDiagnostics;
import dev.cherrybridge.protocol.connection.Hello;
import dev.cherrybridge.protocol.events.Cursor;
import dev.cherrybridge.scope.ScopePolicy;
import dev.cherrybridge.scope.ScopeStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The report for bug reports. Each value is copied by name into a record of this class, so whatever is added to the
 * pool or the scope stays out until someone adds it here. It dials nothing.
 */
final class Diagnostics {
    private static final Logger LOG = LoggerFactory.getLogger(Diagnostics.class);
    private static final List<String> LIMITS = List.of("heartbeatMs", "subscriptions", "pageItems", "inFlightRequests");
    private static final List<Difference> DIFFERENCES = List.of(
            new Difference("connection-closed-not-sent", "A desktop ends a link with a close code and no notification"),
            new Difference("approval-card-not-realtime", "A card may be stored without being pushed"),
            new Difference("rate-limit-terminates-session", "Up to 2.1.6, passing the rate limit closes the link"),
            new Difference("execution-terminal-no-interrupted", "A run ends only as completed, failed or cancelled"),
            new Difference("command-receipt-can-be-interrupted", "A receipt may say interrupted, an unknown outcome"),
            new Difference("resource-exhausted-receipt-cap", "A desktop that is out of receipts rejects commands"));

    private final Pool pool;
    private final ScopePolicy scope;

    Diagnostics(Pool pool, ScopePolicy scope) {
        this.pool = pool;
        this.scope = scope;
    }

    Report report() {
        List<String> failed = new ArrayList<>();
        Optional<List<DeviceStatus>> devices = ask("devices", pool::devices, failed);
        Optional<PoolDiagnostics> live = ask("connections", pool::diagnostics, failed);
        Optional<ScopeStatus> status = ask("scope", scope::status, failed);
        List<PoolDiagnostics.Connection> connections =
                live.map(PoolDiagnostics::connections).orElse(List.of());
        OptionalInt budget = pool.rateBudgetPerSecond();
        return new Report(
                Instant.now().toString(),
                new Plugin("cherry-bridge", BridgeApi.PREFIX),
                devices.orElse(List.of()).stream()
                        .map(device -> DeviceView.of(device, connections))
                        .toList(),
                connections.stream()
                        .flatMap(each -> each.sessions().stream().map(session -> SessionView.of(each, session)))
                        .toList(),
                live.map(Stats::of).orElse(null),
                live.map(PoolDiagnostics::recentErrors).orElse(List.of()).stream()
                        .map(ErrorView::of)
                        .toList(),
                new ConfigView(budget.isPresent() ? budget.getAsInt() : null, pool.perSessionCacheBytes()),
                status.map(ScopeView::of).orElse(null),
                DIFFERENCES,
                failed);
    }

    /** A source that fails costs only its own sections. */
    private static <T> Optional<T> ask(String source, Supplier<T> read, List<String> failed) {
        try {
            return Optional.of(read.get());
        } catch (RuntimeException e) {
            LOG.debug("The diagnostics lack the {}: {}", source, e.getClass().getName());
            failed.add(source);
            return Optional.empty();
        }
    }

    record Report(
            String generatedAt,
            Plugin plugin,
            List<DeviceView> devices,
            List<SessionView> sessions,
            @Nullable Stats stats,
            List<ErrorView> recentErrors,
            ConfigView config,
            @Nullable ScopeView scope,
            List<Difference> contractDifferences,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> failedSources) {}

    record Plugin(String name, String prefix) {}

    record Difference(String id, String title) {}

    record ConfigView(@Nullable Integer rateBudgetPerSecond, long perSessionCacheBytes) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record DeviceView(
            String deviceId,
            String displayName,
            String state,
            boolean enabled,
            List<String> hosts,
            int port,
            String desktopIdentity,
            @Nullable Map<String, Long> limits,
            @Nullable Integer messageSummaries) {
        static DeviceView of(DeviceStatus status, List<PoolDiagnostics.Connection> connections) {
            Device device = status.device();
            Optional<Hello> hello = connections.stream()
                    .filter(each -> each.deviceId().equals(device.deviceId()))
                    .findFirst()
                    .map(PoolDiagnostics.Connection::hello);
            return new DeviceView(
                    device.deviceId(),
                    device.displayName(),
                    status.state().text(),
                    device.enabled(),
                    device.hosts(),
                    device.port(),
                    device.identity().fingerprint(),
                    hello.map(DeviceView::announcedLimits).orElse(null),
                    hello.filter(each -> each.supports(Hello.Feature.MESSAGE_SUMMARIES))
                            .map(each -> 1)
                            .orElse(null));
        }

        /** From the reply itself, because the typed limits fill gaps with defaults. */
        private static Map<String, Long> announcedLimits(Hello hello) {
            Map<String, Long> limits = new LinkedHashMap<>();
            for (String name : LIMITS) {
                JsonNode value = hello.json().has(name)
                        ? hello.json().path(name)
                        : hello.json().path("limits").path(name);
                if (value.isNumber()) {
                    limits.put(name, value.longValue());
                }
            }
            return limits;
        }
    }

    record CursorView(String sessionId, String streamEpoch, String seq) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record SessionView(
            String sessionId,
            String deviceId,
            int subscriptions,
            @Nullable CursorView cursor,
            long deliveredBytes,
            long unackedBytes,
            long acks) {
        static SessionView of(PoolDiagnostics.Connection connection, PoolDiagnostics.Subscription session) {
            Cursor at = session.cursor();
            return new SessionView(
                    session.sessionId(),
                    connection.deviceId(),
                    session.active() ? 1 : 0,
                    at == null
                            ? null
                            : new CursorView(
                                    at.sessionId(), at.streamEpoch(), at.seq().toString()),
                    session.deliveredBytes(),
                    session.unackedBytes(),
                    session.acks());
        }
    }

    record Stats(int connections, long sockets, long connectionsBuilt, long subscriptions) {
        static Stats of(PoolDiagnostics live) {
            List<PoolDiagnostics.Connection> all = live.connections();
            return new Stats(
                    all.size(),
                    all.stream().filter(each -> each.hello() != null).count(),
                    live.connectionsBuilt(),
                    all.stream()
                            .flatMap(each -> each.sessions().stream())
                            .filter(PoolDiagnostics.Subscription::active)
                            .count());
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record ErrorView(String at, @Nullable String deviceId, String reason, String message) {
        static ErrorView of(PoolDiagnostics.Problem problem) {
            return new ErrorView(problem.at().toString(), problem.deviceId(), problem.reason(), problem.message());
        }
    }

    record ScopeView(
            String mode,
            long revision,
            List<String> workspaceIds,
            ScopeRoutes.HostView host,
            List<ScopeRoutes.UnmatchedView> pathUnmatched) {
        static ScopeView of(ScopeStatus status) {
            ScopeRoutes.StatusView view = ScopeRoutes.StatusView.of(status);
            return new ScopeView(
                    view.scope().mode(),
                    view.scope().revision(),
                    view.scope().workspaceIds(),
                    view.host(),
                    view.pathUnmatched());
        }
    }
}
