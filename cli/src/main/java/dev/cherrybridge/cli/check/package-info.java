/** The read-only contract check of a paired desktop. */
@NullMarked
package dev.cherrybridge.cli.check;

import org.jspecify.annotations.NullMarked;
