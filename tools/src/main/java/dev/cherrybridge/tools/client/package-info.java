/**
 * The typed client. {@link dev.cherrybridge.tools.client.CherryClient} chooses a paired desktop, and {@link
 * dev.cherrybridge.tools.client.Desktop} lists, reads, sends and waits. Calls block, have a deadline, stop when their
 * thread is interrupted, and fail with {@link dev.cherrybridge.tools.CherryException}.
 */
@NullMarked
package dev.cherrybridge.tools.client;

import org.jspecify.annotations.NullMarked;
