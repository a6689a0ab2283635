package dev.cherrybridge.suite.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledServeTest {
    private static final int SENDERS = 4;

    @TempDir
    Path home;

    @Test
    void whatWasAnsweredDeliveredSurvivesAKillAndStaysADuplicate() throws Exception {
        ExecutorService senders = Executors.newFixedThreadPool(SENDERS);
        try (ServedProfile profile = new ServedProfile(home)) {
            int port = profile.serve();
            SignedPost once = new SignedPost(Asker.task("once"), Asker.KEY);
            assertThat(once.fiftyAtOnce(port)).containsOnlyOnce("delivered").containsOnly("delivered", "duplicate");

            Set<String> delivered = ConcurrentHashMap.newKeySet();
            CountDownLatch enough = new CountDownLatch(20);
            for (int i = 0; i < SENDERS; i++) {
                senders.execute(() -> postUntilItFails(port, delivered, enough));
            }
            enough.await();
            profile.kill();
            senders.shutdown();
            assertThat(senders.awaitTermination(1, TimeUnit.MINUTES)).isTrue();

            assertThat(once.to(profile.serve())).isEqualTo("duplicate");
            assertThat(inbox(profile))
                    .startsWith("once")
                    .containsAll(delivered)
                    .doesNotHaveDuplicates()
                    .hasSizeLessThanOrEqualTo(1 + delivered.size() + SENDERS);
        } finally {
            senders.shutdownNow();
        }
    }

    private static void postUntilItFails(int port, Set<String> delivered, CountDownLatch counted) {
        try {
            for (String id = UUID.randomUUID().toString();
                    Asker.post(Asker.task(id), port).equals("delivered");
                    id = UUID.randomUUID().toString()) {
                delivered.add(id);
                counted.countDown();
            }
        } catch (IOException killed) {
            // This post may or may not have landed.
        }
    }

    /** Reads through {@code call}, from another process than the one that serves. */
    private static List<String> inbox(ServedProfile profile) throws IOException {
        List<String> ids = new ArrayList<>();
        JsonNode page = Member.json(profile.run("call", "mesh_inbox"));
        while (!page.get("messages").isEmpty()) {
            ids.addAll(page.findValuesAsText("id"));
            page = Member.json(
                    profile.run("call", "mesh_inbox", "{\"limit\":100,\"cursor\":" + page.get("nextCursor") + "}"));
        }
        return ids;
    }
}
