package dev.cherrybridge.transport;

import static dev.cherrybridge.fuzz.Oracle.check;

import com.southernstorm.noise.protocol.Noise;
import dev.cherrybridge.fuzz.Oracle;
import dev.cherrybridge.fuzz.Seeds;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A stream of records. The first byte gives the size of its frames, and the second that of the socket's reads. */
public final class FramesFuzz {
    private static final int MAX_RECORD_BYTES = 300;

    private record Outcome(List<ByteBuffer> records, boolean refused) {}

    private FramesFuzz() {}

    public static void fuzzerInitialize() {
        Seeds.add(new byte[] {3, 7, 2, 'h', 'i', (byte) 0x80, 1}, new byte[128], new byte[] {1, '!'});
    }

    public static void fuzzerTestOneInput(byte[] input) throws Violation, NoSuchAlgorithmException {
        if (input.length < 3) {
            return;
        }
        int frameBytes = 1 + Byte.toUnsignedInt(input[0]);
        int readBytes = 1 + Byte.toUnsignedInt(input[1]);
        byte[] stream = Arrays.copyOfRange(input, 2, input.length);

        check(open(stream, readBytes).records().isEmpty(), "bytes that were not sealed yield no record");
        check(
                open(seal(stream, frameBytes), readBytes).equals(plainReading(ByteBuffer.wrap(stream))),
                "frames and reads of any size yield what a plain reading does");
        if (stream.length <= MAX_RECORD_BYTES) {
            ByteBuffer sealed = ByteBuffer.allocate(RecordCodec.sealedSize(stream.length));
            codec().seal(stream, sealed);
            check(
                    open(sealed.array(), readBytes).equals(new Outcome(List.of(ByteBuffer.wrap(stream)), false)),
                    "a record opens as it was sealed");
        }
    }

    private static Outcome plainReading(ByteBuffer stream) {
        List<ByteBuffer> records = new ArrayList<>();
        BigInteger length = BigInteger.ZERO;
        int digits = 0;
        while (stream.hasRemaining()) {
            byte digit = stream.get();
            length = length.add(BigInteger.valueOf(digit & 0x7f).shiftLeft(7 * digits++));
            if (digits > 5 || length.compareTo(BigInteger.valueOf(MAX_RECORD_BYTES)) > 0) {
                return new Outcome(records, true);
            }
            if (digit >= 0) {
                int size = length.intValue();
                if (size == 0 || size > stream.remaining()) {
                    return new Outcome(records, size == 0);
                }
                records.add(stream.slice(stream.position(), size));
                stream.position(stream.position() + size);
                length = BigInteger.ZERO;
                digits = 0;
            }
        }
        return new Outcome(records, false);
    }

    private static byte[] seal(byte[] stream, int frameBytes) throws Violation, NoSuchAlgorithmException {
        FrameCipher cipher = cipher();
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        for (int start = 0; start < stream.length; start += frameBytes) {
            int count = Math.min(frameBytes, stream.length - start);
            byte[] frame = Arrays.copyOfRange(stream, start, start + count + FrameCipher.TAG_BYTES);
            cipher.seal(frame, 0, count);
            wire.write(frame.length >> 8);
            wire.write(frame.length);
            wire.writeBytes(frame);
        }
        return wire.toByteArray();
    }

    private static Outcome open(byte[] wire, int readBytes) throws NoSuchAlgorithmException {
        RecordCodec codec = codec();
        List<ByteBuffer> records = new ArrayList<>();
        try {
            for (int start = 0; start < wire.length; start += readBytes) {
                ByteBuffer read = ByteBuffer.wrap(wire, start, Math.min(readBytes, wire.length - start));
                codec.open(read, record -> records.add(ByteBuffer.wrap(record)));
            }
        } catch (Violation refusal) {
            Oracle.checkMessage(refusal);
            return new Outcome(records, true);
        }
        return new Outcome(records, false);
    }

    private static RecordCodec codec() throws NoSuchAlgorithmException {
        return new RecordCodec(cipher(), cipher(), MAX_RECORD_BYTES);
    }

    private static FrameCipher cipher() throws NoSuchAlgorithmException {
        return new FrameCipher(Noise.createCipher("ChaChaPoly").fork(new byte[32], 0), FrameCipher.MAX_FRAMES);
    }
}
