package dev.cherrybridge.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import java.util.List;

/** Netty's WebSocket decoder, which also tells whether it is waiting for the rest of a frame. */
final class FrameDecoder extends WebSocket13FrameDecoder {
    private boolean midFrame;

    FrameDecoder(boolean server) {
        super(WebSocketDecoderConfig.newBuilder()
                .expectMaskedFrames(server)
                .maxFramePayloadLength(Link.MAX_MESSAGE_BYTES)
                .closeOnProtocolViolation(false)
                .build());
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf input, List<Object> frames) throws Exception {
        int before = frames.size();
        super.decode(context, input, frames);
        midFrame = frames.size() == before;
    }

    boolean midFrame() {
        return midFrame;
    }
}
