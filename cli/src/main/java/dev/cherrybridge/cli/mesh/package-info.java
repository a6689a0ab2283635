/** A profile's mesh, and the {@code mesh} commands. */
@NullMarked
package dev.cherrybridge.cli.mesh;

import org.jspecify.annotations.NullMarked;
