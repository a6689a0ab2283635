package dev.cherrybridge.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A durable, bounded inbox for an agent that fetches its messages, from {@link MeshDatabase#mailbox}. A message and its
 * id reach the disk in one transaction. Reading removes nothing; passing a cursor back does. Thread-safe.
 */
public final class Mailbox implements AgentInbox {
    /**
     * A stored message.
     *
     * @param envelope what the peer sent
     * @param mode how it would have landed in a conversation; anything but inject means that the sender may wake
     * @param receivedAt when it arrived
     */
    public record Entry(Envelope envelope, Mode mode, Instant receivedAt) {}

    /**
     * The result of a read.
     *
     * @param entries the messages, oldest first
     * @param nextCursor what to pass back once they have been dealt with
     */
    public record Page(List<Entry> entries, String nextCursor) {}

    /**
     * What a mailbox holds.
     *
     * @param messages how many messages have not been let go
     * @param full whether a message of the usual largest size would be refused
     */
    public record Usage(long messages, boolean full) {}

    static final List<String> SCHEMA = List.of("""
            CREATE TABLE mailboxes (agent TEXT PRIMARY KEY, salt TEXT NOT NULL,
              newest INTEGER NOT NULL DEFAULT 0, released INTEGER NOT NULL DEFAULT 0, bytes INTEGER NOT NULL DEFAULT 0)""", """
            CREATE TABLE messages (agent TEXT NOT NULL, seq INTEGER NOT NULL, mode TEXT NOT NULL,
              received_at INTEGER NOT NULL, header TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (agent, seq))""");

    private static final int PAGE_BYTES = 1 << 20;
    private static final int USUAL_LARGEST_BYTES = 256 << 10;
    /** Another process cannot signal us, so a waiting read also looks this often. */
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final Pattern CURSOR = Pattern.compile("([0-9]{1,18})-[0-9a-f]{8}");

    private record Marks(String salt, long newest, long released, long bytes) {
        /** A cursor deletes messages, so one that is mistyped or from another mailbox must not pass for ours. */
        String cursorAt(long seq) {
            CRC32 check = new CRC32();
            check.update((salt + seq).getBytes(UTF_8));
            return seq + "-" + HexFormat.of().toHexDigits((int) check.getValue());
        }
    }

    private final String agent;
    private final Sqlite db;
    private final SqliteSeenIds seenIds;
    private final MeshDatabase.Limits limits;
    private final Object arrival = new Object();
    private long arrivals;

    Mailbox(String agent, Sqlite db, SqliteSeenIds seenIds, MeshDatabase.Limits limits) {
        this.agent = agent;
        this.db = db;
        this.seenIds = seenIds;
        this.limits = limits;
    }

    /**
     * Returns the oldest messages that have not been let go: at most {@code limit}, and no more once they exceed 1 MiB.
     *
     * @param cursor the {@code nextCursor} of an earlier page, which lets that page and all before it go; or null
     * @param wait how long to wait if there are none
     * @throws IllegalArgumentException if this mailbox did not issue the cursor; nothing is let go then
     */
    public Page read(@Nullable String cursor, int limit, Duration wait) throws IOException, InterruptedException {
        Require.atLeast("limit", limit, 1);
        long start = System.nanoTime();
        db.write(() -> letGo(cursor));
        while (true) {
            long seen = arrivals();
            Page page = db.read(() -> page(limit));
            long left = TimeUnit.NANOSECONDS.convert(wait) - (System.nanoTime() - start);
            if (!page.entries().isEmpty() || left <= 0) {
                return page;
            }
            awaitArrival(seen, Math.min(left, POLL_NANOS));
        }
    }

    /** Returns how much is waiting. */
    public Usage usage() throws IOException {
        Marks marks = db.write(this::marks);
        return new Usage(
                marks.newest() - marks.released(), !hasRoom(marks, Math.min(USUAL_LARGEST_BYTES, limits.bytes())));
    }

    @Override
    public void attach(AgentLink link) {
        if (!link.name().equals(agent)) {
            throw new IllegalArgumentException("the mailbox of " + agent + " cannot be the inbox of " + link.name());
        }
    }

    @Override
    public State state() throws IOException {
        db.open();
        return State.IDLE;
    }

    @Override
    public Handover followup(MeshMessage message) throws IOException {
        return store(message, Mode.FOLLOWUP);
    }

    @Override
    public Handover steer(MeshMessage message) throws IOException {
        return store(message, Mode.STEER);
    }

    @Override
    public Handover inject(MeshMessage message) throws IOException {
        return store(message, Mode.INJECT);
    }

    @Override
    public boolean isMailbox() {
        return true;
    }

    private Handover store(MeshMessage message, Mode mode) throws IOException {
        Handover handover = db.write(() -> switch (seenIds.check(message.seenId(), message.receivedAt())) {
            case RESERVED -> append(message, mode);
            case DUPLICATE -> Handover.DUPLICATE;
            case IN_FLIGHT, FULL -> Handover.FULL;
        });
        synchronized (arrival) {
            arrivals++;
            arrival.notifyAll();
        }
        return handover;
    }

    private Handover append(MeshMessage message, Mode mode) throws SQLException {
        byte[] body = message.envelope().body().getBytes(UTF_8);
        if (body.length > limits.bytes()) {
            return Handover.TOO_LARGE;
        }
        Marks marks = marks();
        if (!hasRoom(marks, body.length)) {
            return Handover.FULL;
        }
        db.update(
                "INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?)",
                agent,
                marks.newest() + 1,
                mode.name(),
                message.receivedAt().toEpochMilli(),
                message.envelope().header(),
                body);
        db.update("UPDATE mailboxes SET newest = newest + 1, bytes = bytes + ? WHERE agent = ?", body.length, agent);
        seenIds.remember(message.seenId());
        return Handover.TAKEN;
    }

    private boolean hasRoom(Marks marks, int bytes) {
        return marks.newest() - marks.released() < limits.messages() && marks.bytes() + bytes <= limits.bytes();
    }

    private int letGo(@Nullable String cursor) throws SQLException {
        Marks marks = marks();
        if (cursor == null) {
            return 0;
        }
        Matcher parts = CURSOR.matcher(cursor);
        long seq = parts.matches() ? Long.parseLong(parts.group(1)) : Long.MAX_VALUE;
        if (seq > marks.newest() || !cursor.equals(marks.cursorAt(seq))) {
            throw new IllegalArgumentException("that cursor is not from the mailbox of " + agent
                    + "; pass nextCursor unchanged, or read without one");
        }
        db.update("""
                UPDATE mailboxes SET released = ?2,
                  bytes = bytes - (SELECT total(length(body)) FROM messages WHERE agent = ?1 AND seq <= ?2)
                  WHERE agent = ?1 AND released < ?2""", agent, seq);
        return db.update("DELETE FROM messages WHERE agent = ? AND seq <= ?", agent, seq);
    }

    private Page page(int limit) throws SQLException {
        Marks marks = marks();
        List<Entry> entries = new ArrayList<>();
        long last = marks.released();
        long bytes = 0;
        try (ResultSet rows = db.query(
                "SELECT seq, mode, received_at, header, body FROM messages WHERE agent = ? ORDER BY seq LIMIT ?",
                agent,
                limit)) {
            while (bytes <= PAGE_BYTES && rows.next()) {
                byte[] body = rows.getBytes("body");
                // After one line break the parser takes the body exactly as it is.
                Envelope envelope = Envelope.parse(rows.getString("header") + "\n" + new String(body, UTF_8));
                entries.add(new Entry(
                        envelope,
                        Mode.valueOf(rows.getString("mode")),
                        Instant.ofEpochMilli(rows.getLong("received_at"))));
                last = rows.getLong("seq");
                bytes += body.length;
            }
        }
        return new Page(List.copyOf(entries), marks.cursorAt(last));
    }

    /** Makes this mailbox's row if it has none, so the first call must be in a writing transaction. */
    private Marks marks() throws SQLException {
        Optional<Marks> marks = db.first(
                "SELECT salt, newest, released, bytes FROM mailboxes WHERE agent = ?",
                row -> new Marks(row.getString(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                agent);
        if (marks.isPresent()) {
            return marks.get();
        }
        String salt = UUID.randomUUID().toString();
        db.update("INSERT INTO mailboxes (agent, salt) VALUES (?, ?)", agent, salt);
        return new Marks(salt, 0, 0, 0);
    }

    private long arrivals() {
        synchronized (arrival) {
            return arrivals;
        }
    }

    private void awaitArrival(long seen, long nanos) throws InterruptedException {
        long end = System.nanoTime() + nanos;
        synchronized (arrival) {
            while (arrivals == seen && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(arrival, end - System.nanoTime());
            }
        }
    }
}
