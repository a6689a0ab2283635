package dev.cherrybridge.http;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a handler's replies to one request until there is a response. A server supplies the I/O. */
abstract class Exchange {
    static final Response TOO_SLOW = Response.error(408, "timeout", "The body did not arrive in time.");

    private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);

    private final CompletableFuture<Void> clientGone = new CompletableFuture<>();
    private final CompletableFuture<Void> over = new CompletableFuture<>();
    private volatile boolean bodyAsked;

    /** Reads the body, then calls {@link #proceed} off the event loop, or refuses it. Called on any thread. */
    abstract void readBody(AfterBody wanted);

    /** Writes the response, if the client is still there. Called on any thread. */
    abstract void write(Response response);

    final CompletionStage<Void> clientGone() {
        return clientGone.minimalCompletionStage();
    }

    /** Runs one step of the handler on this thread, and acts on its reply. */
    final void proceed(Supplier<Reply> step) {
        Reply reply;
        try {
            reply = Objects.requireNonNull(step.get(), "reply");
        } catch (RuntimeException | Error e) {
            reply = failure(e);
        }
        if (reply instanceof Response response) {
            respond(response);
        } else if (reply instanceof Later later) {
            later.response()
                    .thenApply(Objects::requireNonNull)
                    .exceptionally(Exchange::failure)
                    .thenAccept(this::respond);
        } else if (bodyAsked) {
            respond(failure(new IllegalStateException("A body can be asked for only once.")));
        } else {
            bodyAsked = true;
            readBody((AfterBody) reply);
        }
    }

    /** Tells the handler that the exchange is over, so it is not for an event loop. Only the first call counts. */
    final void finish(boolean delivered) {
        if (over.complete(null) && !delivered) {
            clientGone.complete(null);
        }
    }

    private void respond(Response response) {
        EventStream stream = response.stream();
        if (stream != null) {
            over.thenRun(stream::end);
        }
        write(response);
    }

    private static Response failure(Throwable cause) {
        // An exception's message may quote the request, so only its type and origin are logged.
        Throwable root = cause instanceof CompletionException && cause.getCause() != null ? cause.getCause() : cause;
        LOG.error(
                "An HTTP handler failed with {} at {}",
                root.getClass().getName(),
                Stream.of(root.getStackTrace()).limit(5).toList());
        return Response.error(500, "internal-error", "The request failed inside the bridge. Its log says where.");
    }
}
