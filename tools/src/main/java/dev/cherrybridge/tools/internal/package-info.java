/** Shared by this module's packages, and no part of its API. */
@NullMarked
package dev.cherrybridge.tools.internal;

import org.jspecify.annotations.NullMarked;
