package dev.cherrybridge.suite.links;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.tools.client.Desktop;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitOptions;

/** Steps that the tests of links share. */
final class Links {
    private Links() {}

    static PairingOutcome tryToPair(CherryBridge bridge, String payload) {
        return bridge.pool().pair(payload, "Test").outcome().join();
    }

    static Desktop pair(CherryBridge bridge, FakeDesktop fake) {
        PairingOutcome outcome = tryToPair(bridge, fake.pairing().invite());
        assertThat(outcome).isInstanceOf(PairingOutcome.Approved.class);
        return bridge.desktop(((PairingOutcome.Approved) outcome).device().deviceId());
    }

    /** What the desktop's echoing agent answers in a new session. */
    static String ask(Desktop desktop, String text) throws InterruptedException {
        String sessionId =
                desktop.create(FakeDesktop.AGENT_ID, null, null, null).session().sessionId();
        return desktop.send(SendRequest.of(sessionId, text), WaitOptions.DEFAULT)
                .text();
    }
}
