package dev.cherrybridge.scope;

import dev.cherrybridge.scope.ScopeException.Reason;
import dev.cherrybridge.scope.ScopeStatus.Degradation;
import dev.cherrybridge.scope.ScopeStore.Condition;
import dev.cherrybridge.scope.ScopeStore.Stored;
import dev.cherrybridge.scope.WorkspaceRegistry.Matching;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides who gets the tools. Ask {@link #allows} both when listing tools and when one is called.
 *
 * <p>Thread-safe, and owns no thread. Every decision reads the store and the registry anew, so a save by any process
 * counts at once. That may block briefly: do not call it on an event loop.
 */
public final class ScopePolicy {
    private static final Logger LOG = LoggerFactory.getLogger(ScopePolicy.class);
    private static final int MAX_UNMATCHED = 64;

    private final ScopeStore store;
    private final WorkspaceRegistry registry;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile HostState host = HostState.READY;

    /** By agent id, oldest first. Guarded by itself. */
    private final Map<String, Caller.InDirectory> unmatched = new LinkedHashMap<>();

    /** What the listeners last heard of. Guarded by {@code this}. */
    private @Nullable Inputs announced;

    /** A policy whose host is {@link HostState#READY}. Reads nothing until it is asked. */
    public ScopePolicy(ScopeStore store, WorkspaceRegistry registry) {
        this.store = store;
        this.registry = registry;
    }

    /** A policy that is fixed to admit every caller. */
    public static ScopePolicy everyone() {
        return new ScopePolicy(ScopeStore.fixed(Scope.global()), WorkspaceRegistry.of());
    }

    /** A policy that is fixed to admit the callers in these workspaces, and in the directories below them. */
    public static ScopePolicy only(Workspace... workspaces) {
        List<Workspace> listed = List.of(workspaces);
        Scope ticked = Scope.selected(listed.stream().map(Workspace::id).toArray(String[]::new));
        return new ScopePolicy(ScopeStore.fixed(ticked), new WorkspaceRegistry() {
            @Override
            public List<Workspace> list() {
                return listed;
            }

            @Override
            public Matching matching() {
                return Matching.ENCLOSING_DIRECTORY;
            }

            @Override
            public boolean mayBeEmpty() {
                return true;
            }
        });
    }

    /** Whether the caller has the tools now. Never throws: a store or a registry that fails means no. */
    public boolean allows(Caller caller) {
        if (caller instanceof Caller.Owner) {
            return true;
        }
        if (!host.capable()) {
            return false;
        }
        Scope scope = load().scope();
        if (scope.mode() == Scope.Mode.GLOBAL) {
            return true;
        }
        Optional<Workspace> workspace = workspaceOf(caller);
        if (workspace.isEmpty() && caller instanceof Caller.InDirectory lost) {
            rememberUnmatched(lost);
        }
        return workspace
                .filter(found -> scope.workspaceIds().contains(found.id()))
                .isPresent();
    }

    /** The workspace that the caller belongs to now, ticked or not. */
    public Optional<Workspace> workspaceOf(Caller caller) {
        return WorkspaceList.readFrom(registry).of(caller);
    }

    /** Drops an agent that has ended from {@link ScopeStatus#pathUnmatched()}. */
    public void forget(Caller caller) {
        if (caller instanceof Caller.InDirectory ended) {
            synchronized (unmatched) {
                unmatched.remove(ended.agentId());
            }
        }
    }

    /** The registry that this policy was made with. */
    public WorkspaceRegistry registry() {
        return registry;
    }

    /** Records whether the host can offer tools, and tells the listeners if that is news. */
    public void setHost(HostState state) {
        host = state;
        refresh();
    }

    /** The scope, the workspaces, and whatever explains a surprise. */
    public ScopeStatus status() {
        Inputs now = read();
        Scope scope = now.stored().scope();
        WorkspaceList workspaces = now.workspaces();
        List<Caller.InDirectory> callers;
        synchronized (unmatched) {
            callers = List.copyOf(unmatched.values());
        }
        // Without a list, nothing is known to be stale or unmatched.
        boolean listed = workspaces.failure() == null;
        return new ScopeStatus(
                scope,
                now.stored().condition() == Condition.FIXED,
                workspaces.all(),
                listed ? workspaces.unknown(scope.workspaceIds()) : List.of(),
                callers.stream()
                        .filter(caller -> listed && workspaces.of(caller).isEmpty())
                        .toList(),
                now.host(),
                now.degradations());
    }

    /**
     * Throws what a save would throw whatever it held.
     *
     * @throws ScopeException if the scope is read-only, or else if the workspace list is unavailable
     */
    public void checkWritable() {
        load().checkWritable();
        availableWorkspaces();
    }

    /**
     * Saves {@code wanted}, provided that its revision is still the stored one.
     *
     * @throws ScopeException if it is not, or as {@link #checkWritable()}
     */
    public Saved save(Scope wanted) {
        return edit(current -> {
            if (current.revision() != wanted.revision()) {
                throw new ScopeException(
                        Reason.REVISION_CONFLICT,
                        "The scope is now at revision " + current.revision() + ". Load it again, then save.");
            }
            return wanted;
        });
    }

    /**
     * Saves {@code change} of the stored scope under the next revision, without the ids that no workspace has.
     *
     * @throws ScopeException as {@link #checkWritable()}
     */
    public Saved edit(UnaryOperator<Scope> change) {
        Set<String> pruned = new TreeSet<>();
        Scope saved = store.update(current -> {
            // Listed under the store's lock, or a workspace that another process has just ticked would be pruned.
            WorkspaceList workspaces = availableWorkspaces();
            Scope wanted = change.apply(current);
            pruned.clear();
            pruned.addAll(workspaces.unknown(wanted.workspaceIds()));
            List<String> kept = wanted.workspaceIds().stream()
                    .filter(id -> !pruned.contains(id))
                    .toList();
            return new Scope(wanted.mode(), kept, current.revision() + 1);
        });
        refresh();
        return new Saved(saved, List.copyOf(pruned));
    }

    /**
     * Calls {@code listener} after the scope, the workspaces or the host's state have changed. It runs with no lock
     * held, on the thread that saved or called {@link #refresh()}, and should ask {@link #allows} again.
     */
    public Registration onChange(Runnable listener) {
        synchronized (this) {
            if (listeners.isEmpty()) {
                announced = read();
            }
            listeners.add(listener);
        }
        AtomicBoolean closed = new AtomicBoolean();
        return () -> {
            if (!closed.getAndSet(true)) {
                listeners.remove(listener);
            }
        };
    }

    /** Tells the listeners of changes made elsewhere. Cheap enough to call several times a second. */
    public void refresh() {
        synchronized (this) {
            if (listeners.isEmpty()) {
                return;
            }
            Inputs now = read();
            if (now.equals(announced)) {
                return;
            }
            announced = now;
        }
        for (Runnable listener : listeners) {
            try {
                listener.run();
            } catch (RuntimeException e) {
                LOG.warn("A scope listener failed", e);
            }
        }
    }

    private void rememberUnmatched(Caller.InDirectory caller) {
        synchronized (unmatched) {
            unmatched.remove(caller.agentId());
            unmatched.put(caller.agentId(), caller);
            if (unmatched.size() > MAX_UNMATCHED) {
                unmatched.remove(unmatched.keySet().iterator().next());
            }
        }
    }

    private WorkspaceList availableWorkspaces() {
        WorkspaceList workspaces = WorkspaceList.readFrom(registry);
        if (workspaces.failure() != null) {
            throw new ScopeException(Reason.WORKSPACE_LIST_UNAVAILABLE, workspaces.failure());
        }
        return workspaces;
    }

    private Stored load() {
        try {
            return Objects.requireNonNull(store.load());
        } catch (RuntimeException e) {
            return new Stored(
                    Scope.NOBODY,
                    Condition.DAMAGED,
                    "The scope store failed with " + e.getClass().getName() + ".");
        }
    }

    private Inputs read() {
        return new Inputs(load(), WorkspaceList.readFrom(registry), host);
    }

    /** Everything that a decision depends on. */
    private record Inputs(Stored stored, WorkspaceList workspaces, HostState host) {
        List<Degradation> degradations() {
            List<Degradation> notes = new ArrayList<>();
            if (stored.condition() == Condition.OTHER_VERSION) {
                notes.add(new Degradation("scope-version", String.valueOf(stored.explanation())));
            }
            if (stored.condition() == Condition.DAMAGED) {
                notes.add(new Degradation("scope-file", String.valueOf(stored.explanation())));
            }
            boolean listUnused =
                    stored.condition() == Condition.FIXED && stored.scope().mode() == Scope.Mode.GLOBAL;
            if (workspaces.failure() != null && !listUnused) {
                notes.add(new Degradation("workspace-list", workspaces.failure()));
            }
            if (workspaces.matching() == Matching.SAME_TEXT) {
                notes.add(new Degradation(
                        "path-normalization", "The host has no real paths, so paths are compared as exact text."));
            }
            return List.copyOf(notes);
        }
    }

    /**
     * The outcome of a save.
     *
     * @param scope what is stored now; its revision is the base of the next save
     * @param pruned the ids that were left out because no workspace has them
     */
    public record Saved(Scope scope, List<String> pruned) {}

    /** A listener's place. */
    @FunctionalInterface
    public interface Registration extends AutoCloseable {
        /** Removes the listener. A call that has begun may still finish. */
        @Override
        void close();
    }
}
