package dev.cherrybridge.suite.mesh;

import dev.cherrybridge.mesh.AgentInbox;
import dev.cherrybridge.mesh.MeshDatabase;
import dev.cherrybridge.mesh.SeenIds;
import dev.cherrybridge.testkit.AgentInboxContract;
import dev.cherrybridge.testkit.ConversationContract;
import dev.cherrybridge.testkit.SeenIdsContract;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class PortContractsTest {
    @TempDir
    Path dir;

    private MeshDatabase database;

    @AfterEach
    void close() throws IOException {
        if (database != null) {
            database.close();
        }
    }

    @Nested
    class IdsInMemory extends SeenIdsContract {
        @Override
        protected SeenIds newStore(int capacity) {
            return SeenIds.inMemory(capacity);
        }
    }

    @Nested
    class IdsInSqlite extends SeenIdsContract {
        @Override
        protected SeenIds newStore(int capacity) {
            database = new MeshDatabase(dir.resolve("mesh.db"), new MeshDatabase.Limits(1, 1, capacity));
            return database.seenIds();
        }
    }

    @Nested
    class TheMailbox extends AgentInboxContract {
        @Override
        protected AgentInbox newInbox() {
            database = new MeshDatabase(dir.resolve("mesh.db"));
            return database.mailbox(AGENT);
        }

        @Override
        protected List<String> received() throws Exception {
            return database.mailbox(AGENT).read(null, 99, Duration.ZERO).entries().stream()
                    .map(entry -> entry.envelope().body())
                    .toList();
        }
    }

    @Nested
    class AConversation extends ConversationContract {
        private final Conversation conversation = new Conversation();

        @Override
        protected AgentInbox newInbox() {
            return conversation;
        }

        @Override
        protected List<String> received() {
            conversation.finishTurns();
            return conversation.transcript();
        }

        @Override
        protected void finishTurns() {
            conversation.finishTurns();
        }

        @Override
        protected void writeAsUser(String text) {
            conversation.userWrites(text);
        }
    }
}
