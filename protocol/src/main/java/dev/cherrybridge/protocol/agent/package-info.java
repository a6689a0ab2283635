/**
 * Agents, sessions, their history and the commands that change them.
 *
 * <p>History is read from the outside in: a session gives the revision under which its messages can be listed, a
 * message the revision for its parts, and a part either its text or a reference to read in slices. A stale revision
 * fails with {@code REVISION_EXPIRED}.
 *
 * <p>A command carries an id of the client's choosing and answers with a {@link
 * dev.cherrybridge.protocol.agent.Receipt}, even when it is rejected. The same id and params give the same receipt and
 * run nothing.
 */
@NullMarked
package dev.cherrybridge.protocol.agent;

import org.jspecify.annotations.NullMarked;
