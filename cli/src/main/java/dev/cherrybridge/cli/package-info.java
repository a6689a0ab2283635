/** The {@code cherry-bridge} command. Each group of commands has a sub-package. None of this is a library API. */
@NullMarked
package dev.cherrybridge.cli;

import org.jspecify.annotations.NullMarked;
