/** Fuzz targets. Those of package-private parsers are in the parsers' own packages. */
@NullMarked
package dev.cherrybridge.fuzz;

import org.jspecify.annotations.NullMarked;
