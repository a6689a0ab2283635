package dev.cherrybridge.transport;

import java.math.BigInteger;
import java.util.Set;

/** Refuses X25519 public keys that force a known shared secret. Noise-Java itself refuses only zero. */
final class WeakKeys {
    private static final BigInteger PRIME = BigInteger.ONE.shiftLeft(255).subtract(BigInteger.valueOf(19));
    // Every point of order 8 or less, on the curve or its twist.
    private static final Set<BigInteger> LOW_ORDER = Set.of(
            BigInteger.ZERO,
            BigInteger.ONE,
            PRIME.subtract(BigInteger.ONE),
            new BigInteger("325606250916557431795983626356110631294008115727848805560023387167927233504"),
            new BigInteger("39382357235489614581723060781553021112529911719440698176882885853963445705823"));

    static final int KEY_BYTES = 32;

    private WeakKeys() {}

    /** Checks the key that {@code bytes} begin with. */
    static void refuse(byte[] bytes) throws Violation {
        byte[] bigEndian = new byte[KEY_BYTES];
        for (int i = 0; i < KEY_BYTES; i++) {
            bigEndian[i] = bytes[KEY_BYTES - 1 - i];
        }
        BigInteger point = new BigInteger(1, bigEndian);
        // No honest key reaches the prime, and those beyond it include other spellings of the weak points.
        if (point.compareTo(PRIME) >= 0 || LOW_ORDER.contains(point)) {
            throw new Violation("Weak X25519 key");
        }
    }
}
