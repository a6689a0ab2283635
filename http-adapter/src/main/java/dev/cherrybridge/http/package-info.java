/**
 * HTTP without a particular server. A {@link dev.cherrybridge.http.Handler} turns a request into a reply, and runs
 * unchanged on {@link dev.cherrybridge.http.NettyServer} or, through {@link dev.cherrybridge.http.HandlerServlet}, on a
 * host's own web server.
 */
@NullMarked
package dev.cherrybridge.http;

import org.jspecify.annotations.NullMarked;
