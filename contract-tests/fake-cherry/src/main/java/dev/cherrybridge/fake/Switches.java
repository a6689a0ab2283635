package dev.cherrybridge.fake;

import dev.cherrybridge.protocol.Endpoint;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The faults and settings that stay on until a test turns them off. */
final class Switches {
    final Set<String> corruptContentIds = new HashSet<>();
    boolean allContentCorrupt;
    boolean eventsMuted;
    boolean cardsHidden;
    boolean newLinksStalled;
    /** What {@code connection.endpoints} answers, or null for the desktop's own address. */
    @Nullable
    List<Endpoint> endpoints;

    boolean corrupts(String contentId) {
        return allContentCorrupt || corruptContentIds.contains(contentId);
    }
}
