/** The bridge's metrics in Micrometer, which the embedding program brings. */
@NullMarked
package dev.cherrybridge.bridge.micrometer;

import org.jspecify.annotations.NullMarked;
