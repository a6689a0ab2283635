/** The tools as an MCP server: mount an {@link dev.cherrybridge.mcp.McpEndpoint} at {@code /mcp}. */
@NullMarked
package dev.cherrybridge.mcp;

import org.jspecify.annotations.NullMarked;
