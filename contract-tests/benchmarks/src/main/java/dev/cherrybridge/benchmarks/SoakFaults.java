package dev.cherrybridge.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.suite.interop.InteropDesktop;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Troubles the interop desktop in a seeded order. Thread-safe. */
final class SoakFaults {
    private static final List<String> LOSABLE = List.of(
            "agent.messages.send",
            "agent.messages.send",
            "agent.sessions.create",
            "agent.interactions.respond",
            "agent.commands.get",
            "agent.sessions.subscribe",
            "agent.sessions.get",
            "agent.messages.list");
    private static final List<String> RESETS = List.of("epoch", "subscriptions", "evict");

    private enum Kind {
        DROP,
        STALL,
        LOST_REPLY,
        RESET,
        RESTART
    }

    private final InteropDesktop desktop;
    private final List<String> sessions;
    private final Random random;
    private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);

    SoakFaults(InteropDesktop desktop, List<String> sessions, long seed) {
        this.desktop = desktop;
        this.sessions = sessions;
        this.random = new Random(seed);
    }

    /** Each kind once, so that a short soak meets them all, and then any. */
    synchronized void strike() {
        Kind kind = Kind.values()[
                counts.size() < Kind.values().length ? counts.size() : random.nextInt(Kind.values().length)];
        counts.merge(kind, 1, Integer::sum);
        switch (kind) {
            case DROP -> desktop.command("drop");
            case STALL -> desktop.command("stall", Map.of("ms", 100 + random.nextInt(2500)));
            case LOST_REPLY -> desktop.command("lose-reply", Map.of("method", pick(LOSABLE)));
            case RESET -> desktop.command("reset-stream", Map.of("sessionId", pick(sessions), "mode", pick(RESETS)));
            case RESTART -> {
                requireRulesKept();
                desktop.restart();
            }
        }
    }

    /** The desktop's counters start anew with it, so they are also checked before each restart. */
    synchronized void requireRulesKept() {
        JsonNode stats = desktop.stats();
        PairedDesktop.require(
                stats.required("invalidParams").isEmpty()
                        && stats.required("killed").findValuesAsText("why").stream()
                                .allMatch(why -> why.endsWith("on request"))
                        && stats.required("rateLimited").asInt() == 0,
                "The client broke the desktop's rules: " + stats);
    }

    @Override
    public synchronized String toString() {
        return counts.toString().toLowerCase(Locale.ROOT);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
