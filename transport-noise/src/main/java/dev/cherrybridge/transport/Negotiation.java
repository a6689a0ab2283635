package dev.cherrybridge.transport;

import io.netty.util.concurrent.ScheduledFuture;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Takes a link from a bare socket to a channel within the handshake timeout. It belongs to the event loop. */
final class Negotiation implements Link.Receiver {
    private final Link link;
    private final Handshake handshake;
    private final Limits limits;
    private final Consumer<NoiseChannel> whenOpen;
    private final ScheduledFuture<?> deadline;

    /** Starts the clock. If it runs out, the link ends with a {@link TimeoutException} as its cause. */
    Negotiation(Link link, Handshake handshake, Limits limits, Consumer<NoiseChannel> whenOpen) {
        this.link = link;
        this.handshake = handshake;
        this.limits = limits;
        this.whenOpen = whenOpen;
        this.deadline = link.schedule(
                limits.handshakeTimeout,
                () -> link.close(new Link.Ending(CloseCode.POLICY, "Handshake timed out", new TimeoutException())));
        link.onEnd(ending -> handshake.destroy());
    }

    /** Call it when the link is upgraded. */
    void begin() {
        link.receiveWith(this);
        handshake.begin(link::write);
    }

    @Override
    public void onBytes(ByteBuffer bytes) throws Violation {
        Handshake.Session session = handshake.read(bytes, link::write);
        if (session != null) {
            deadline.cancel(false);
            NoiseChannel channel = NoiseChannel.open(link, session, limits);
            whenOpen.accept(channel);
            if (!link.isEnded()) {
                channel.onBytes(bytes);
            }
        }
    }
}
