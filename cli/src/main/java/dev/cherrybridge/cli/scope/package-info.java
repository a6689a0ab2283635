/** The {@code scope} command, and where a profile keeps its scope. */
@NullMarked
package dev.cherrybridge.cli.scope;

import org.jspecify.annotations.NullMarked;
