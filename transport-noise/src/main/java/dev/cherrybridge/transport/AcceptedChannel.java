package dev.cherrybridge.transport;

import dev.cherrybridge.protocol.RecordChannel;
import java.net.InetSocketAddress;

/** A channel that a {@link NoiseServer} admitted. Thread-safe; nothing blocks. */
public interface AcceptedChannel extends RecordChannel {
    /** Where the TCP connection comes from. */
    InetSocketAddress remoteAddress();

    /** Drops the connection without a close frame, so that both listeners hear 1006. Repeatable. */
    void abort();

    /**
     * Stops reading until {@link #resumeReading()}: no record is delivered, no ping is answered, and the peer's close
     * goes unnoticed. Sending still works. If the channel ends meanwhile, what piled up is dropped. Repeatable.
     */
    void pauseReading();

    /** Reads on, beginning with what piled up. Repeatable. */
    void resumeReading();
}
