package dev.cherrybridge.mesh;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An agent's private Ed25519 key. Immutable. */
public final class SigningKey {
    private static final byte[] PKCS8_PREFIX = HexFormat.of().parseHex("302e020100300506032b657004220420");

    private final Ed25519PrivateKeyParameters key;

    private SigningKey(Ed25519PrivateKeyParameters key) {
        this.key = key;
    }

    /** Makes a new key. */
    public static SigningKey generate() {
        return new SigningKey(new Ed25519PrivateKeyParameters(new SecureRandom()));
    }

    /** Reads unencrypted PKCS#8 PEM, as hermes and openclaw write it. Anything else gives nothing. */
    public static Optional<SigningKey> parse(String pem) {
        try {
            return PrivateKeyFactory.createKey(Pem.decode(pem)) instanceof Ed25519PrivateKeyParameters key
                    ? Optional.of(new SigningKey(key))
                    : Optional.empty();
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    /** Returns the secret as unencrypted PKCS#8 PEM. */
    public String pem() {
        return Pem.encode("PRIVATE KEY", PKCS8_PREFIX, key.getEncoded());
    }

    /** Returns the half that peers get. */
    public VerifyingKey verifyingKey() {
        return new VerifyingKey(key.generatePublicKey());
    }

    /** Returns the signature of {@code message} in padded base64. */
    public String sign(byte[] message) {
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        key.sign(Ed25519.Algorithm.Ed25519, null, message, 0, message.length, signature, 0);
        return Base64.getEncoder().encodeToString(signature);
    }
}
