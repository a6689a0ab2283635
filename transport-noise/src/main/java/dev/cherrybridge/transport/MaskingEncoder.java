package dev.cherrybridge.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The client's WebSocket encoder. It masks large messages in their own array, which a {@link Link} gives away, because
 * Netty's masking copy is the largest cost of a bulk transfer after the cipher.
 */
final class MaskingEncoder extends WebSocket13FrameEncoder {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int LARGE_BYTES = 1_024;
    private static final int MAX_HEADER_BYTES = 14;
    private static final int FINAL_BINARY = 0x82;
    private static final int MASKED_WITH_SHORT_LENGTH = 0x80 | 126;
    private static final int MASKED_WITH_LONG_LENGTH = 0x80 | 127;

    MaskingEncoder() {
        super(/* maskPayload= */ true);
    }

    @Override
    protected void encode(ChannelHandlerContext context, WebSocketFrame frame, List<Object> output) throws Exception {
        ByteBuf payload = frame.content();
        int length = payload.readableBytes();
        // Only binary messages are large.
        if (length < LARGE_BYTES) {
            super.encode(context, frame, output);
            return;
        }
        int mask = ThreadLocalRandom.current().nextInt();
        apply(mask, payload.array(), payload.arrayOffset() + payload.readerIndex(), length);
        ByteBuf masked = context.alloc().ioBuffer(MAX_HEADER_BYTES + length).writeByte(FINAL_BINARY);
        if (length <= 0xffff) {
            masked.writeByte(MASKED_WITH_SHORT_LENGTH).writeShort(length);
        } else {
            masked.writeByte(MASKED_WITH_LONG_LENGTH).writeLong(length);
        }
        output.add(masked.writeInt(mask).writeBytes(payload));
    }

    private static void apply(int mask, byte[] bytes, int offset, int length) {
        long twice = (long) mask << Integer.SIZE | Integer.toUnsignedLong(mask);
        int done = 0;
        for (; done <= length - Long.BYTES; done += Long.BYTES) {
            LONGS.set(bytes, offset + done, (long) LONGS.get(bytes, offset + done) ^ twice);
        }
        for (; done < length; done++) {
            bytes[offset + done] ^= (byte) (mask >>> (24 - 8 * (done % Integer.BYTES)));
        }
    }
}
