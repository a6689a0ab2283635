package dev.cherrybridge.transport.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A self-signed certificate that names only {@code localhost}. Its key is public, so it protects nothing. */
public final class TestCertificate {
    private TestCertificate() {}

    /** The certificate, which is also its own CA. */
    public static String pem() {
        return read("localhost.pem");
    }

    /** Its PKCS #8 key. */
    public static String keyPem() {
        return read("localhost-key.pem");
    }

    private static String read(String name) {
        try (InputStream text = TestCertificate.class.getResourceAsStream(name)) {
            return new String(text.readAllBytes(), US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
