package dev.cherrybridge.mesh;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.regex.Pattern;

/** PEM armour, read loosely: YAML may have folded its line breaks into spaces. */
final class Pem {
    private static final Pattern ARMOUR = Pattern.compile("-----(?:BEGIN|END) [A-Z ]{1,40}-----|[\\s\\h\\uFEFF]");

    private Pem() {}

    /** The bytes inside; throws IllegalArgumentException if they are not base64. */
    static byte[] decode(String text) {
        return Base64.getDecoder().decode(ARMOUR.matcher(text).replaceAll(""));
    }

    /** Both kinds of Ed25519 key fit one line. */
    static String encode(String label, byte[] prefix, byte[] key) {
        byte[] der = ByteBuffer.allocate(prefix.length + key.length)
                .put(prefix)
                .put(key)
                .array();
        return "-----BEGIN " + label + "-----\n" + Base64.getEncoder().encodeToString(der) + "\n-----END " + label
                + "-----\n";
    }
}
