package dev.cherrybridge.tools.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Items of a desktop's list, in its order. Immutable.
 *
 * @param items the items
 * @param truncation null if there are no more
 */
public record Listing<T>(List<T> items, @Nullable Truncation truncation) {
    /** Copies the list. */
    public Listing {
        items = List.copyOf(items);
    }
}
