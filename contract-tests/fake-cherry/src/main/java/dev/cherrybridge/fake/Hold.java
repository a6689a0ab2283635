package dev.cherrybridge.fake;

import java.util.ArrayDeque;
import java.util.Deque;

/** Keeps calls or commands waiting until it is released. Thread-safe. */
public final class Hold {
    private final Owner owner;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private int caught;
    private boolean released;

    Hold(Owner owner) {
        this.owner = owner;
    }

    /** Waits until one call has been caught. */
    public Hold awaitHeld() {
        return awaitHeld(1);
    }

    /** Waits until this many calls have been caught. */
    public Hold awaitHeld(int count) {
        owner.awaitTrue(count + " held calls", () -> caught >= count);
        return this;
    }

    /** Lets the caught calls go on, in order. Later ones are not held. */
    public void release() {
        owner.run(() -> {
            released = true;
            while (!waiting.isEmpty()) {
                waiting.remove().run();
            }
        });
    }

    void defer(Runnable step) {
        caught++;
        if (released) {
            step.run();
        } else {
            waiting.add(step);
        }
    }
}
