package dev.cherrybridge.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cherrybridge.scope.Caller;
import dev.cherrybridge.scope.Scope;
import dev.cherrybridge.scope.ScopePolicy;
import dev.cherrybridge.scope.ScopeStore;
import dev.cherrybridge.scope.Workspace;
import dev.cherrybridge.scope.WorkspaceRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link WorkspaceRegistry} must do. */
public abstract class WorkspaceRegistryContract {
    /** For subclasses. */
    protected WorkspaceRegistryContract() {}

    /** Returns a registry of exactly these directories, which exist and are real paths. Called once a test. */
    protected abstract WorkspaceRegistry newRegistry(List<Path> directories) throws Exception;

    @Test
    final void eachDirectoryIsListedOnceUnderAnIdOfItsOwn(@TempDir Path root) throws Exception {
        List<Path> directories = create(root, "a/shop", "b/shop", "my blog");

        List<Workspace> listed = newRegistry(directories).list();

        assertEquals(directories, listed.stream().map(Workspace::path).sorted().toList());
        assertEquals(
                3,
                listed.stream()
                        .map(Workspace::id)
                        .filter(id -> !id.isEmpty())
                        .distinct()
                        .count());
    }

    @Test
    final void idsStayTheSameOnEveryThread(@TempDir Path root) throws Exception {
        WorkspaceRegistry registry = newRegistry(create(root, "shop", "blog"));
        Set<Workspace> first = Set.copyOf(registry.list());

        AtOnce.run(8, registry::list).forEach(again -> assertEquals(first, Set.copyOf(again)));
    }

    @Test
    final void aTickAdmitsItsWorkspaceAndNoNeighbour(@TempDir Path root) throws Exception {
        List<Path> directories = create(root, "shop", "shop-old");
        Path shop = directories.get(0);
        WorkspaceRegistry registry = newRegistry(directories);
        String id = registry.list().stream()
                .filter(each -> each.path().equals(shop))
                .findFirst()
                .orElseThrow()
                .id();
        ScopePolicy policy = new ScopePolicy(ScopeStore.fixed(Scope.selected(id)), registry);

        assertTrue(policy.allows(new Caller.InWorkspace(id)));
        assertTrue(policy.allows(new Caller.InDirectory(shop)));
        assertFalse(policy.allows(new Caller.InDirectory(directories.get(1))));
        assertFalse(policy.allows(new Caller.InDirectory(root.toRealPath())));
    }

    private static List<Path> create(Path root, String... names) throws IOException {
        List<Path> directories = new ArrayList<>();
        for (String name : names) {
            directories.add(Files.createDirectories(root.resolve(name)).toRealPath());
        }
        return List.copyOf(directories);
    }
}
