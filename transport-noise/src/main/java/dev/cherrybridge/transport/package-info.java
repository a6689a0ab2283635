/**
 * Cherry Studio's secure channel in both roles: opaque records, encrypted with Noise XX, over a WebSocket.
 *
 * <p>Each side has an {@link dev.cherrybridge.transport.Identity}. A {@link dev.cherrybridge.transport.NoiseDialer}
 * pins the identity it expects, a {@link dev.cherrybridge.transport.NoiseServer} is told whom to admit, and both yield
 * a {@link dev.cherrybridge.protocol.RecordChannel}.
 */
@NullMarked
package dev.cherrybridge.transport;

import org.jspecify.annotations.NullMarked;
