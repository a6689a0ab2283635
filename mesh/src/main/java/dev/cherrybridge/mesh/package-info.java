/**
 * A member of the mesh on which hermes, openclaw and dsh agents send each other signed prompts.
 *
 * <p>A harness implements {@link dev.cherrybridge.mesh.AgentInbox} for each of its agents, or takes a {@link
 * dev.cherrybridge.mesh.Mailbox}, and hands them to {@link dev.cherrybridge.mesh.Mesh#builder()}.
 */
@NullMarked
package dev.cherrybridge.mesh;

import org.jspecify.annotations.NullMarked;
