package dev.cherrybridge.cli.demo;

import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.fake.FakeRun;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The fake desktop of the demo, with an agent that types and a user who approves. */
final class DemoDesktop implements AutoCloseable {
    private static final String REPLY = """
            Hello from the fake desktop! 你好 🍒
            Your message crossed a real WebSocket inside a real Noise session, and this reply
            is coming back the same way, a few words to each event. A real agent would stream
            its answer just like this, and could ask you for approval along the way.""";
    private static final long WORD_MILLIS = 35;
    private static final long APPROVAL_MILLIS = 600;

    private final FakeDesktop desktop =
            FakeDesktop.builder().name("fake-desktop").start();

    DemoDesktop() {
        desktop.runs().script(DemoDesktop::type);
    }

    /** The text of a new QR code, whose claim the desktop's user approves after a glance. */
    String invite(Consumer<String> narrator) {
        String payload = desktop.pairing().invite();
        Executor ownThread = task -> {
            Thread user = new Thread(task, "cherry-bridge-demo-user");
            user.setDaemon(true);
            user.start();
        };
        CompletableFuture.supplyAsync(desktop.pairing()::awaitClaim, ownThread)
                .thenAcceptAsync(
                        claim -> {
                            narrator.accept("(The fake desktop shows " + claim.verificationCode()
                                    + " too, and its user approves.)");
                            desktop.pairing().approve();
                        },
                        CompletableFuture.delayedExecutor(APPROVAL_MILLIS, TimeUnit.MILLISECONDS, ownThread));
        return payload;
    }

    String firstSession() {
        return desktop.runs().started().get(0).sessionId();
    }

    @Override
    public void close() {
        desktop.close();
    }

    private static void type(FakeRun run) throws InterruptedException {
        for (String word : REPLY.split("(?<=\\s)", -1)) {
            run.say(word);
            Thread.sleep(WORD_MILLIS);
        }
    }
}
