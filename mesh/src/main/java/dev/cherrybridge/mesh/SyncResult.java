package dev.cherrybridge.mesh;

import java.nio.file.Path;
import java.util.List;

/**
 * What a copy from the registry did.
 *
 * @param synced the names that are now in the cache
 * @param failed for each row that was left out, its name and why
 * @param cacheDir where the rows were written
 */
public record SyncResult(List<String> synced, List<String> failed, Path cacheDir) {
    public SyncResult {
        synced = List.copyOf(synced);
        failed = List.copyOf(failed);
    }
}
