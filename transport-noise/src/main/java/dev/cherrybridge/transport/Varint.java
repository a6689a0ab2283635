package dev.cherrybridge.transport;

import java.nio.ByteBuffer;

/** Unsigned LEB128, the length prefix of records and the integer of protobuf. */
final class Varint {
    static final int MAX_INT_BYTES = 5;

    private Varint() {}

    static int size(int value) {
        return (38 - Integer.numberOfLeadingZeros(value | 1)) / 7;
    }

    static void put(ByteBuffer output, int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            output.put((byte) (rest | 0x80));
        }
        output.put((byte) rest);
    }

    /** Reads from a whole message. */
    static long get(ByteBuffer input) throws Violation {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && input.hasRemaining(); shift += 7) {
            byte next = input.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new Violation("Unfinished varint");
    }
}
