package dev.cherrybridge.transport;

import com.southernstorm.noise.protocol.CipherState;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.ShortBufferException;

/**
 * One direction's cipher, working in place. It adds what Noise-Java leaves out: the frame size, the nonce limit, and
 * staying unusable after a bad tag. Not thread-safe.
 */
final class FrameCipher {
    static final int TAG_BYTES = 16;
    static final int MAX_PLAINTEXT_BYTES = 65_535 - TAG_BYTES;
    /** Noise allows more, but libp2p counts in 32 bits. */
    static final long MAX_FRAMES = 0xffff_ffffL;

    private final CipherState state;
    private long framesLeft;

    FrameCipher(CipherState state, long frames) {
        this.state = state;
        this.framesLeft = frames;
    }

    /** Encrypts {@code length} bytes and writes the tag behind them. */
    void seal(byte[] buffer, int offset, int length) throws Violation {
        if (length > MAX_PLAINTEXT_BYTES) {
            throw new IllegalArgumentException("A Noise frame cannot hold " + length + " bytes");
        }
        takeNonce();
        try {
            state.encryptWithAd(null, buffer, offset, buffer, offset, length);
        } catch (ShortBufferException e) {
            throw new IllegalArgumentException("No room for the tag", e);
        }
    }

    /** Checks and decrypts a whole frame, and returns the plaintext within it. */
    ByteBuffer open(byte[] frame) throws Violation {
        takeNonce();
        try {
            return ByteBuffer.wrap(frame, 0, state.decryptWithAd(null, frame, 0, frame, 0, frame.length));
        } catch (GeneralSecurityException e) {
            destroy();
            throw new Violation("Bad authentication tag");
        }
    }

    private void takeNonce() throws Violation {
        if (framesLeft == 0) {
            throw new Violation("The session key is used up");
        }
        framesLeft--;
    }

    /** Wipes the key. */
    void destroy() {
        framesLeft = 0;
        state.destroy();
    }
}
