package dev.cherrybridge.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cherrybridge.scope.Scope;
import dev.cherrybridge.scope.ScopeException;
import dev.cherrybridge.scope.ScopeStore;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every {@link ScopeStore} that can be saved must do. */
public abstract class ScopeStoreContract {
    private static final Scope TICKED = new Scope(Scope.Mode.SELECTED, List.of("shop", "书房, \"old\""), 1);

    /** For subclasses. */
    protected ScopeStoreContract() {}

    /** Returns a store in which nothing was saved yet. Called once a test. */
    protected abstract ScopeStore newStore() throws Exception;

    /** Returns the same scope as another process would open it; by default {@code store} itself. */
    protected ScopeStore reopen(ScopeStore store) throws Exception {
        return store;
    }

    @Test
    final void atFirstNobodyHasTheTools() throws Exception {
        ScopeStore.Stored stored = newStore().load();

        assertEquals(Scope.NOBODY, stored.scope());
        assertEquals(ScopeStore.Condition.SOUND, stored.condition());
    }

    @Test
    final void theModeTheTicksAndTheRevisionAreKeptAsGiven() throws Exception {
        ScopeStore store = newStore();
        Scope global = new Scope(Scope.Mode.GLOBAL, TICKED.workspaceIds(), 1L << 40);

        assertEquals(global, store.update(current -> global));

        assertEquals(global, reopen(store).load().scope());
    }

    @Test
    final void anotherWritersSaveCountsForTheNextDecision() throws Exception {
        ScopeStore store = newStore();
        store.update(current -> TICKED);
        store.load();

        Scope unticked = reopen(store).update(current -> current.withTick("shop", false));

        assertEquals(unticked, store.load().scope());
    }

    @Test
    final void aChangeThatThrowsSavesNothingAndItsExceptionComesThrough() throws Exception {
        ScopeStore store = newStore();
        store.update(current -> TICKED);
        RuntimeException conflict = new ScopeException(ScopeException.Reason.REVISION_CONFLICT, "Load it again.");

        assertSame(
                conflict,
                assertThrows(
                        RuntimeException.class,
                        () -> store.update(current -> {
                            throw conflict;
                        })));

        assertEquals(TICKED, reopen(store).update(current -> current));
    }

    @Test
    final void noneOfManyChangesAtOnceIsLost() throws Exception {
        ScopeStore store = newStore();

        AtOnce.run(
                8,
                () -> reopen(store).update(current -> {
                    AtOnce.dawdle();
                    return new Scope(current.mode(), current.workspaceIds(), current.revision() + 1);
                }));

        assertEquals(8, store.load().scope().revision());
    }
}
