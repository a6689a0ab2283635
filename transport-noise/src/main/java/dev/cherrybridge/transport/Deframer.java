package dev.cherrybridge.transport;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Cuts a byte stream that arrives in arbitrary pieces into length-prefixed messages. Not thread-safe. */
abstract class Deframer {
    private static final int INCOMPLETE = -1;

    private byte @Nullable [] body;
    private int filled;
    private int prefixBytes;
    private long length;

    /** Messages behind a two-byte big-endian length, as Noise frames are. */
    static Deframer u16() {
        return new Deframer() {
            @Override
            long extend(long length, int index, byte next) {
                return length << 8 | (next & 0xff);
            }

            @Override
            boolean endsPrefix(int index, byte next) {
                return index == 1;
            }
        };
    }

    /** Messages behind a varint. A length past {@code limit} is refused before any of the message is read. */
    static Deframer varint(String what, int limit, int closeCode) {
        return new Deframer() {
            @Override
            long extend(long length, int index, byte next) throws Violation {
                long extended = length | (next & 0x7fL) << (7 * index);
                if (extended > limit || index >= Varint.MAX_INT_BYTES) {
                    throw new Violation(closeCode, what + " over the limit of " + limit + " bytes");
                }
                return extended;
            }

            @Override
            boolean endsPrefix(int index, byte next) {
                return next >= 0;
            }
        };
    }

    abstract long extend(long length, int index, byte next) throws Violation;

    abstract boolean endsPrefix(int index, byte next);

    /** Consumes input up to the end of the next message and returns it, or consumes all and returns null. */
    final byte @Nullable [] next(ByteBuffer input) throws Violation {
        byte[] message = body;
        if (message == null) {
            int size = readPrefix(input);
            if (size == INCOMPLETE) {
                return null;
            }
            message = new byte[size];
            filled = 0;
        }
        int count = Math.min(input.remaining(), message.length - filled);
        input.get(message, filled, count);
        filled += count;
        boolean whole = filled == message.length;
        body = whole ? null : message;
        return whole ? message : null;
    }

    private int readPrefix(ByteBuffer input) throws Violation {
        while (input.hasRemaining()) {
            byte next = input.get();
            length = extend(length, prefixBytes, next);
            if (endsPrefix(prefixBytes++, next)) {
                int size = (int) length;
                prefixBytes = 0;
                length = 0;
                return size;
            }
        }
        return INCOMPLETE;
    }

    /** Whether a message has begun and not ended. */
    final boolean midMessage() {
        return prefixBytes > 0 || body != null;
    }
}
