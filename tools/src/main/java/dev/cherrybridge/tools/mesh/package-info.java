/** The {@code mesh_*} tools. Their failures are ordinary results, in the shapes that dsh-fleet-mesh gives them. */
@NullMarked
package dev.cherrybridge.tools.mesh;

import org.jspecify.annotations.NullMarked;
