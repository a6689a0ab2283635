/** Test support that other modules get from this module's test jar. */
@NullMarked
package dev.cherrybridge.transport.testing;

import org.jspecify.annotations.NullMarked;
