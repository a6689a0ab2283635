/** The commands with which a person pairs, lists, reads and sends, and the two that expose the tools as they are. */
@NullMarked
package dev.cherrybridge.cli.everyday;

import org.jspecify.annotations.NullMarked;
