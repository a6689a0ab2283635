/** Pairing, the device archive, and one paced, self-healing connection for each paired desktop. */
@NullMarked
package dev.cherrybridge.pool;

import org.jspecify.annotations.NullMarked;
