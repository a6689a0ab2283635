package dev.cherrybridge.protocol;

import java.util.Locale;

/** An enum whose constants stand on the wire in lower case, with hyphens for underscores. */
public interface WireEnum {
    /** The constant's Java name. */
    String name();

    /** The spelling on the wire, such as {@code awaiting-approval}. */
    default String wireName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
