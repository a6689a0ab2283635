package dev.cherrybridge.cli.mesh;

import dev.cherrybridge.tools.mesh.CherryInbox;

/** A configured agent whose messages go to a desktop. */
record CherryAgent(String name, String device, CherryInbox inbox) {}
