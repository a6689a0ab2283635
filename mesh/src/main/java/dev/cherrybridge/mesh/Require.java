package dev.cherrybridge.mesh;

import java.time.Duration;

/** Range checks whose errors name the setting. */
final class Require {
    private static final Duration LONGEST = Duration.ofDays(3650);

    private Require() {}

    static int atLeast(String setting, int value, int least) {
        if (value < least) {
            throw new IllegalArgumentException(setting + " is " + value + ", but must be at least " + least);
        }
        return value;
    }

    static int between(String setting, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    setting + " is " + value + ", but must be from " + least + " to " + most);
        }
        return value;
    }

    static Duration atLeastMillis(String setting, Duration value, long least) {
        if (value.compareTo(Duration.ofMillis(least)) < 0 || value.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(setting + " must be from " + least + " ms to ten years");
        }
        return value;
    }
}
