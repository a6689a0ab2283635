/** Input and output for people, safe against whatever text a peer sends. */
@NullMarked
package dev.cherrybridge.cli.terminal;

import org.jspecify.annotations.NullMarked;
