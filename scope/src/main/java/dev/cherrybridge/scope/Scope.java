package dev.cherrybridge.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The owner's choice of who gets the tools. Immutable.
 *
 * @param mode whether the ticks count
 * @param workspaceIds the ticked workspaces, unique and sorted; kept but unused under {@link Mode#GLOBAL}
 * @param revision the number of saves so far
 */
public record Scope(Mode mode, List<String> workspaceIds, long revision) {
    /** Nobody has the tools: what a missing or unusable document means. */
    public static final Scope NOBODY = selected();

    /** Sorts the ids and drops repeats. */
    public Scope {
        Objects.requireNonNull(mode, "mode");
        workspaceIds = List.copyOf(new TreeSet<>(workspaceIds));
    }

    /** Every caller has the tools. */
    public static Scope global() {
        return new Scope(Mode.GLOBAL, List.of(), 0);
    }

    /** Only callers in these workspaces have the tools. */
    public static Scope selected(String... workspaceIds) {
        return new Scope(Mode.SELECTED, List.of(workspaceIds), 0);
    }

    /** The same ticks under another mode. */
    public Scope withMode(Mode newMode) {
        return new Scope(newMode, workspaceIds, revision);
    }

    /** This scope with one workspace ticked or unticked. */
    public Scope withTick(String workspaceId, boolean ticked) {
        List<String> ids = new ArrayList<>(workspaceIds);
        if (ticked) {
            ids.add(workspaceId);
        } else {
            ids.remove(workspaceId);
        }
        return new Scope(mode, ids, revision);
    }

    /** Whether the ticks count. */
    public enum Mode {
        /** Only callers in a ticked workspace, never one without a workspace. */
        SELECTED,
        /** Every caller. */
        GLOBAL;

        /** The spelling in {@code scope.json} and the HTTP API. */
        public String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** The mode with exactly this {@link #wireName()}. */
        public static Optional<Mode> fromWireName(@Nullable String name) {
            return Stream.of(values())
                    .filter(mode -> mode.wireName().equals(name))
                    .findFirst();
        }
    }
}
