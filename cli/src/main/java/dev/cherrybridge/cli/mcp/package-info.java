/** The commands that connect agents to {@code serve}, and keep it running. */
@NullMarked
package dev.cherrybridge.cli.mcp;

import org.jspecify.annotations.NullMarked;
