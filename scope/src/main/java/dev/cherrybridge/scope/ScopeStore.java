package dev.cherrybridge.scope;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where the scope is kept. Implementations are thread-safe, and are never called on an I/O thread. */
public interface ScopeStore {
    /** The scope with every save that another process has made. Called for every decision: keep it cheap. */
    Stored load();

    /**
     * Replaces the scope with {@code change} of the current one, atomically against every other writer, and returns
     * the result. Nothing is written if {@code change} throws.
     *
     * @throws ScopeException if the store is read-only or cannot be written
     */
    Scope update(UnaryOperator<Scope> change);

    /** The {@code scope.json} at this path, which several processes may share. It need not exist. */
    static ScopeStore file(Path file) {
        return new FileScopeStore(file);
    }

    /** A scope that can be changed, and is lost with the process. */
    static ScopeStore inMemory(Scope initial) {
        return new MemoryScopeStore(new Stored(initial, Condition.SOUND, null));
    }

    /** A scope that is set in code. Every save is refused. */
    static ScopeStore fixed(Scope scope) {
        return new MemoryScopeStore(new Stored(
                scope, Condition.FIXED, "The scope is set in the host's code, so it can only be changed there."));
    }

    /**
     * What a store holds.
     *
     * @param scope {@link Scope#NOBODY} if the document is damaged or of another version
     * @param condition whether it could be read, and can be saved
     * @param explanation the cause and the remedy, unless the condition is {@link Condition#SOUND}
     */
    record Stored(
            Scope scope, Condition condition, @Nullable String explanation) {
        /** Makes sure that a document which could not be read admits nobody. */
        public Stored {
            if (condition == Condition.DAMAGED || condition == Condition.OTHER_VERSION) {
                scope = Scope.NOBODY;
            }
        }

        void checkWritable() {
            if (condition == Condition.OTHER_VERSION) {
                throw new ScopeException(ScopeException.Reason.VERSION_UNSUPPORTED, String.valueOf(explanation));
            }
            if (condition == Condition.FIXED) {
                throw new ScopeException(ScopeException.Reason.FIXED, String.valueOf(explanation));
            }
        }
    }

    /** Whether a stored scope could be read, and can be saved. */
    enum Condition {
        /** Read, or missing. */
        SOUND,
        /** Unusable. A save replaces it. */
        DAMAGED,
        /** Written by another version of the format. Read-only. */
        OTHER_VERSION,
        /** Set in code. Read-only. */
        FIXED
    }
}
