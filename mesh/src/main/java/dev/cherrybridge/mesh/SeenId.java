package dev.cherrybridge.mesh;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a repeated delivery is recognised by: the first three components.
 *
 * @param recipient the local agent
 * @param sender the verified sender, so that two senders may use one id
 * @param id the envelope's id
 * @param keepUntil when a replay can no longer pass; null if no timestamp was signed, so that one always can
 */
public record SeenId(
        String recipient,
        String sender,
        String id,
        @Nullable Instant keepUntil) {
    /** Returns the three identifying components as one string. No token holds a space, so it is unambiguous. */
    public String key() {
        return recipient + " " + sender + " " + id;
    }
}
