/**
 * A Cherry Studio desktop for tests and demos: the real transport on a loopback port, a desktop's checks and limits,
 * scripted agents and scripted faults. It is a model drawn from the desktop's source, not the desktop.
 *
 * <pre>{@code
 * try (FakeDesktop desktop = FakeDesktop.builder().autoApprove(true).start()) {
 *     desktop.contents().addSession("s-1");
 *     desktop.runs().script(run -> run.think("Easy.").say("Hello"));
 *     desktop.faults().next("agent.messages.send").loseReply();
 *     // Pair the client under test with desktop.pairing().invite(), and send to s-1.
 *     assertEquals(1, desktop.runs().started().size());
 *     desktop.traffic().assertClean();
 * }
 * }</pre>
 */
@NullMarked
package dev.cherrybridge.fake;

import org.jspecify.annotations.NullMarked;
