/**
 * Pairing, the device archive, and one paced, self-healing connection for each paired desktop.
 *
 * <p>A <em>desktop</em> is a running Cherry Studio, and a <em>device</em> is the stored record of a pairing with it. A
 * device has one <em>connection</em>, which lasts until it is unpaired and has at most one <em>link</em>, an
 * authenticated socket, at a time. An <em>endpoint</em> is a host with its scheme and port.
 *
 * <p>Records are immutable, and none holds a secret. Listeners never run on an I/O thread. What is handed to {@link
 * dev.cherrybridge.pool.Pool.Builder} stays the caller's, and is never closed by the pool.
 */
@NullMarked
package dev.cherrybridge.pool;

import org.jspecify.annotations.NullMarked;
