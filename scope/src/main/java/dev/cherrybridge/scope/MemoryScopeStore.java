package dev.cherrybridge.scope;

import java.util.function.UnaryOperator;

final class MemoryScopeStore implements ScopeStore {
    private volatile Stored stored;

    MemoryScopeStore(Stored initial) {
        stored = initial;
    }

    @Override
    public Stored load() {
        return stored;
    }

    @Override
    public synchronized Scope update(UnaryOperator<Scope> change) {
        stored.checkWritable();
        Scope next = change.apply(stored.scope());
        stored = new Stored(next, Condition.SOUND, null);
        return next;
    }
}
