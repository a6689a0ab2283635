package dev.cherrybridge.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs both sides of a handshake in memory, and keeps what each said. */
final class Wire {
    final List<byte[]> said = new ArrayList<>();
    Handshake.Session client;
    Handshake.Session server;

    /** {@code cut} breaks each message into the pieces in which it arrives. */
    void run(Handshake initiator, Handshake responder, Function<byte[], List<ByteBuffer>> cut) throws Violation {
        initiator.begin(said::add);
        for (int turn = 0; turn < said.size(); turn++) {
            for (ByteBuffer piece : cut.apply(said.get(turn))) {
                if (turn % 2 == 0) {
                    server = responder.read(piece, said::add);
                } else {
                    client = initiator.read(piece, said::add);
                }
            }
        }
    }

    static List<ByteBuffer> whole(byte[] bytes) {
        return List.of(ByteBuffer.wrap(bytes));
    }

    static byte[] seal(RecordCodec codec, byte[] record) throws Violation {
        ByteBuffer sealed = ByteBuffer.allocate(RecordCodec.sealedSize(record.length));
        codec.seal(record, sealed);
        assertThat(sealed.remaining()).isZero();
        return sealed.array();
    }

    static List<byte[]> open(RecordCodec codec, List<ByteBuffer> pieces) throws Violation {
        List<byte[]> records = new ArrayList<>();
        for (ByteBuffer piece : pieces) {
            codec.open(piece, records::add);
        }
        return records;
    }
}
