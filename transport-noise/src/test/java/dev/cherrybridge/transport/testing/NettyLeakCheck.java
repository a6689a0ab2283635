package dev.cherrybridge.transport.testing;

import io.netty.buffer.AbstractByteBuf;
import io.netty.util.ResourceLeakDetector;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails a test that lets go of a Netty buffer without releasing it: {@code @ExtendWith(NettyLeakCheck.class)}.
 *
 * <p>At the paranoid level Netty tracks every buffer until it is released. When only its constants are outstanding
 * after a test, as is usual, the check is cheap. Otherwise it collects garbage to tell lost buffers from those in use.
 */
public final class NettyLeakCheck
        implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    // Netty has no public way to its buffer detector or to what that is tracking.
    private static final ResourceLeakDetector<?> DETECTOR =
            (ResourceLeakDetector<?>) read(AbstractByteBuf.class, "leakDetector", null);
    private static final Set<?> OUTSTANDING = (Set<?>) read(ResourceLeakDetector.class, "allLeaks", DETECTOR);
    private static final BlockingQueue<String> REPORTED = new LinkedBlockingQueue<>(100);

    @Override
    public void beforeAll(ExtensionContext context) {
        arm();
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        arm();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        assertNoLeaks();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        assertNoLeaks();
    }

    private static void arm() {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        DETECTOR.setLeakListener((type, accesses) -> REPORTED.offer(accesses));
    }

    /** Throws if a buffer was lost since the last check. */
    public static void assertNoLeaks() {
        List<String> leaks = new ArrayList<>();
        // Netty's own constants are made by class initializers, and are never released.
        if (OUTSTANDING.stream().anyMatch(tracker -> !tracker.toString().contains(".<clinit>("))) {
            System.gc();
            for (Object tracker : OUTSTANDING.toArray()) {
                // A release takes the tracker out of the set before it clears it, hence this order.
                if (((Reference<?>) tracker).refersTo(null) && OUTSTANDING.remove(tracker)) {
                    leaks.add(tracker.toString());
                }
            }
        }
        REPORTED.drainTo(leaks);
        if (!leaks.isEmpty()) {
            throw new AssertionError(leaks.size() + " Netty buffer(s) leaked. The first:" + leaks.get(0));
        }
    }

    private static Object read(Class<?> type, String name, @Nullable Object owner) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This Netty has no " + type.getSimpleName() + "." + name, e);
        }
    }
}
