/** What the endpoint, the forwarder and the command line share. Not API. */
@NullMarked
package dev.cherrybridge.mcp.internal;

import org.jspecify.annotations.NullMarked;
