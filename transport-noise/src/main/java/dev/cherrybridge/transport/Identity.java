package dev.cherrybridge.transport;

import dev.cherrybridge.protocol.PeerId;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** A long-lived Ed25519 key pair. Immutable and thread-safe; arrays are copied in and out. */
public final class Identity {
    private static final int KEY_BYTES = 32;
    // libp2p's private key protobuf, up to the length of its data: key type 1 (Ed25519), then field 2.
    private static final byte[] KEY_FILE_PREFIX = {0x08, 0x01, 0x12};
    private static final int HEADER_BYTES = KEY_FILE_PREFIX.length + 1;

    private final byte[] seed;
    private final byte[] publicKey = new byte[KEY_BYTES];
    private final PeerId peerId;

    private Identity(byte[] seed) {
        this.seed = seed;
        Ed25519.generatePublicKey(seed, 0, publicKey, 0);
        this.peerId = PeerId.ofPublicKey(publicKey);
    }

    /** A new random identity. */
    public static Identity generate() {
        byte[] seed = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(seed);
        return new Identity(seed);
    }

    /**
     * The identity of an RFC 8032 seed.
     *
     * @throws IllegalArgumentException unless it has 32 bytes
     */
    public static Identity fromSeed(byte[] seed) {
        if (seed.length != KEY_BYTES) {
            throw new IllegalArgumentException("An Ed25519 seed has 32 bytes, not " + seed.length);
        }
        return new Identity(seed.clone());
    }

    /**
     * Reads the bytes of a libp2p key file, in today's 68-byte form or the older one that repeats the public key.
     *
     * @throws IllegalArgumentException if they are no Ed25519 key, or its public half is not that of its seed
     */
    public static Identity fromKeyFile(byte[] file) {
        int keyBytes = file.length - HEADER_BYTES;
        if (keyBytes != 2 * KEY_BYTES && keyBytes != 3 * KEY_BYTES) {
            throw damaged("it has " + file.length + " bytes instead of 68");
        }
        if (Arrays.mismatch(file, KEY_FILE_PREFIX) != KEY_FILE_PREFIX.length || file[HEADER_BYTES - 1] != keyBytes) {
            throw damaged("it does not start like one");
        }
        Identity identity = new Identity(Arrays.copyOfRange(file, HEADER_BYTES, HEADER_BYTES + KEY_BYTES));
        for (int at = HEADER_BYTES + KEY_BYTES; at < file.length; at += KEY_BYTES) {
            if (!Arrays.equals(file, at, at + KEY_BYTES, identity.publicKey, 0, KEY_BYTES)) {
                throw damaged("its public half does not belong to its private half");
            }
        }
        return identity;
    }

    private static IllegalArgumentException damaged(String cause) {
        return new IllegalArgumentException("Not a libp2p Ed25519 key file: " + cause
                + ". Restore it from a backup; with a new key, every device must be paired again.");
    }

    /** The 68 bytes of a libp2p key file. They hold the secret: store them for the owner alone. */
    public byte[] toKeyFile() {
        return ByteBuffer.allocate(HEADER_BYTES + 2 * KEY_BYTES)
                .put(KEY_FILE_PREFIX)
                .put((byte) (2 * KEY_BYTES))
                .put(seed)
                .put(publicKey)
                .array();
    }

    /** The public half, which peers pin. */
    public PeerId peerId() {
        return peerId;
    }

    byte[] sign(byte[] message) {
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        Ed25519.sign(seed, 0, publicKey, 0, message, 0, message.length, signature, 0);
        return signature;
    }

    /** Shows only the fingerprint of the public half. */
    @Override
    public String toString() {
        return "Identity[" + peerId.fingerprint() + "]";
    }
}
