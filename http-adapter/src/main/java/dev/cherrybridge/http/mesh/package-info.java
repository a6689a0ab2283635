/** The mesh receiver on this module's servers. */
@NullMarked
package dev.cherrybridge.http.mesh;

import org.jspecify.annotations.NullMarked;
