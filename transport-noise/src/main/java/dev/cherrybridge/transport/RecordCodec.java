package dev.cherrybridge.transport;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Turns records into the encrypted stream and back. No I/O; not thread-safe. */
final class RecordCodec {
    private static final int FRAME_OVERHEAD = Short.BYTES + FrameCipher.TAG_BYTES;

    private final FrameCipher sender;
    private final FrameCipher receiver;
    private final Deframer frames = Deframer.u16();
    private final Deframer records;

    RecordCodec(FrameCipher sender, FrameCipher receiver, int maxRecordBytes) {
        this.sender = sender;
        this.receiver = receiver;
        this.records = Deframer.varint("Record", maxRecordBytes, CloseCode.FAILED);
    }

    /** The bytes that a record takes on the wire. */
    static int sealedSize(int recordBytes) {
        int plaintext = Varint.size(recordBytes) + recordBytes;
        int frameCount = (plaintext - 1) / FrameCipher.MAX_PLAINTEXT_BYTES + 1;
        return plaintext + frameCount * FRAME_OVERHEAD;
    }

    /** Appends a record to a heap buffer. Like a desktop, it starts a frame for each record. */
    void seal(byte[] record, ByteBuffer output) throws Violation {
        int prefix = Varint.size(record.length);
        for (int done = 0; done < record.length; prefix = 0) {
            int count = Math.min(record.length - done, FrameCipher.MAX_PLAINTEXT_BYTES - prefix);
            output.putShort((short) (prefix + count + FrameCipher.TAG_BYTES));
            int start = output.arrayOffset() + output.position();
            if (prefix > 0) {
                Varint.put(output, record.length);
            }
            output.put(record, done, count);
            sender.seal(output.array(), start, prefix + count);
            output.position(output.position() + FrameCipher.TAG_BYTES);
            done += count;
        }
    }

    /** Consumes all of the input, and hands on each record that it completes. */
    void open(ByteBuffer input, Consumer<byte[]> sink) throws Violation {
        for (byte[] frame = frames.next(input); frame != null; frame = frames.next(input)) {
            if (frame.length > 0) {
                split(receiver.open(frame), sink);
            }
        }
    }

    private void split(ByteBuffer plaintext, Consumer<byte[]> sink) throws Violation {
        for (byte[] record = records.next(plaintext); record != null; record = records.next(plaintext)) {
            if (record.length == 0) {
                throw new Violation(CloseCode.FAILED, "Empty record");
            }
            sink.accept(record);
        }
    }

    /** Whether a frame or a record has begun to arrive and not ended. */
    boolean midRecord() {
        return frames.midMessage() || records.midMessage();
    }

    /** Wipes both keys. */
    void destroy() {
        sender.destroy();
        receiver.destroy();
    }
}
