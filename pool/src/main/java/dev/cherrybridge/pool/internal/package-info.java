/** Connections, pacing and subscriptions. Only Cherry Bridge's own modules may use it; any release can change it. */
@NullMarked
package dev.cherrybridge.pool.internal;

import org.jspecify.annotations.NullMarked;
