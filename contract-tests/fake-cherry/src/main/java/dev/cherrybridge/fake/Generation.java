package dev.cherrybridge.fake;

import dev.cherrybridge.protocol.SchemaVersion;

/** The Cherry Studio release whose behaviour a {@link FakeDesktop} shows. Declared oldest first. */
public enum Generation {
    /** No uploads. One tier of 64 records a second, past which the link closes. Pages are cut by count. */
    V2_1_4("2.1.4"),
    /** Adds uploads, {@code file} parts and a tier of 512 content reads a second. */
    V2_1_6("2.1.6"),
    /** Allows 256 records a second and answers {@code RATE_LIMITED} past them, with the hello of 2.1.6. */
    V2_1_7("2.1.7"),
    /** Adds the byte budget of pages, message summaries and version 3 invitations. */
    V2_1_10("2.1.10"),
    /** Adds the read-only {@code agent.tasks} methods. */
    LATEST("latest");

    private final String label;

    Generation(String label) {
        this.label = label;
    }

    /** The release number, or {@code latest}. */
    public String label() {
        return label;
    }

    SchemaVersion schemas() {
        return switch (this) {
            case V2_1_4 -> SchemaVersion.V0_3;
            case V2_1_6, V2_1_7 -> SchemaVersion.V0_5;
            case V2_1_10 -> SchemaVersion.V0_7;
            case LATEST -> SchemaVersion.V0_8;
        };
    }

    boolean hasUploads() {
        return this != V2_1_4;
    }

    boolean hasContentTier() {
        return this != V2_1_4;
    }

    boolean hasSoftRateLimit() {
        return compareTo(V2_1_7) >= 0;
    }

    boolean hasPageBudget() {
        return compareTo(V2_1_10) >= 0;
    }

    int recordsPerSecond() {
        return hasSoftRateLimit() ? 256 : 64;
    }
}
