package dev.cherrybridge.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.protocol.Endpoint;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** A blocking socket that writes WebSocket frames by hand, well-formed or not. */
final class RawSocket implements AutoCloseable {
    static final int CONTINUATION = 0x00;
    static final int FIRST_FRAGMENT = 0x02;
    static final int LAST_FRAGMENT = 0x80;
    static final int TEXT = 0x81;
    static final int BINARY = 0x82;
    static final int CLOSE = 0x88;
    static final int PING = 0x89;
    static final int PONG = 0x8a;

    record Frame(int kind, ByteBuffer payload) {}

    final DataInputStream input;
    private final Socket socket;
    private final boolean client;

    RawSocket(Socket socket, boolean client) throws IOException {
        this.socket = socket;
        this.client = client;
        this.input = new DataInputStream(socket.getInputStream());
        socket.setTcpNoDelay(true);
        // Shorter than the patient handshake timeout, so that a close for that reason passes no test.
        socket.setSoTimeout(Recorder.PATIENCE_SECONDS * 1_000 / 2);
    }

    static RawSocket to(NoiseServer server) throws IOException {
        return new RawSocket(
                new Socket(server.address().getAddress(), server.address().getPort()), true);
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    void write(String text) throws IOException {
        write(text.getBytes(US_ASCII));
    }

    String readHttpHead() throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) input.readUnsignedByte());
        }
        return head.toString();
    }

    RawSocket upgrade() throws IOException {
        write("GET " + Endpoint.PATH + " HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
        assertThat(readHttpHead()).startsWith("HTTP/1.1 101");
        return this;
    }

    /** Grants a client's upgrade, with {@code following} in the same segment, and returns its request. */
    String acceptUpgrade(byte[] following) throws Exception {
        String request = readHttpHead();
        String key = request.replaceFirst("(?si).*sec-websocket-key: (\\S+).*", "$1");
        byte[] digest = MessageDigest.getInstance("SHA-1")
                .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(US_ASCII));
        byte[] head = ("HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
                        + Base64.getEncoder().encodeToString(digest) + "\r\n\r\n")
                .getBytes(US_ASCII);
        write(ByteBuffer.allocate(head.length + following.length)
                .put(head)
                .put(following)
                .array());
        return request;
    }

    /** Runs one side of the handshake. */
    RecordCodec handshake(Handshake handshake) throws Exception {
        List<byte[]> replies = new ArrayList<>();
        handshake.begin(replies::add);
        for (Handshake.Session session = null; ; session = handshake.read(read().payload(), replies::add)) {
            while (!replies.isEmpty()) {
                send(BINARY, replies.remove(0));
            }
            if (session != null) {
                return session.codec();
            }
        }
    }

    void send(int kind, byte[] payload) throws IOException {
        write(frame(client, kind, payload.length, payload));
    }

    /** A frame that announces {@code length} bytes. A client's mask is all zeros. */
    static byte[] frame(boolean masked, int kind, int length, byte[] payload) {
        ByteBuffer frame = ByteBuffer.allocate(14 + payload.length).put((byte) kind);
        int mask = masked ? 0x80 : 0;
        if (length < 126) {
            frame.put((byte) (mask | length));
        } else if (length < 65_536) {
            frame.put((byte) (mask | 126)).putShort((short) length);
        } else {
            frame.put((byte) (mask | 127)).putLong(length);
        }
        frame.put(new byte[masked ? 4 : 0]).put(payload);
        return Arrays.copyOf(frame.array(), frame.position());
    }

    /** Reads a frame of less than 64 KiB. */
    Frame read() throws IOException {
        int kind = input.readUnsignedByte();
        int length = input.readUnsignedByte() & 0x7f;
        byte[] payload = new byte[length == 126 ? input.readUnsignedShort() : length];
        byte[] mask = client ? new byte[4] : input.readNBytes(4);
        input.readFully(payload);
        for (int i = 0; i < payload.length; i++) {
            payload[i] ^= mask[i % 4];
        }
        return new Frame(kind, ByteBuffer.wrap(payload));
    }

    /** Reads the next frame, which must be a close. */
    Recorder.Closed readClose() throws IOException {
        Frame frame = read();
        assertThat(frame.kind()).isEqualTo(CLOSE);
        return new Recorder.Closed(
                frame.payload().getShort(), UTF_8.decode(frame.payload()).toString());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
