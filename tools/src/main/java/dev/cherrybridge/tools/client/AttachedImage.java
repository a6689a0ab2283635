package dev.cherrybridge.tools.client;

import dev.cherrybridge.tools.Image;

/** An image among the attachments of a history, and what became of it. Immutable. */
public sealed interface AttachedImage {
    /** The message that holds it. */
    String messageId();

    /** Its part of that message. */
    String partId();

    /** It is here, and has the desktop's digest. */
    record Fetched(String messageId, String partId, Image image) implements AttachedImage {}

    /** It was left out, as one call fetches 4 images and 8 MiB. */
    record OverCap(String messageId, String partId) implements AttachedImage {}

    /** The desktop refused it, or it is in no format that models take. */
    record Unavailable(String messageId, String partId, String reason) implements AttachedImage {}
}
