/** The {@code cherry_*} tools: one thin class each, over the typed client. */
@NullMarked
package dev.cherrybridge.tools.cherry;

import org.jspecify.annotations.NullMarked;
