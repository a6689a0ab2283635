package dev.cherrybridge.http;

/**
 * Answers requests. It is called from many threads at once, never on an event loop, and may block briefly; for a long
 * wait it returns {@link Reply#later} or a stream, which hold no thread.
 */
@FunctionalInterface
public interface Handler {
    /**
     * Decides from the request's head. No body has been read, so a refusal costs nothing; {@link Reply#afterBody} asks
     * for it. An exception is logged and answered with status 500.
     */
    Reply handle(Request request);

    /** A handler that gives {@code path} and everything below it to {@code mounted}, and the rest to this one. */
    default Handler mount(String path, Handler mounted) {
        return request -> (request.isAtOrBelow(path) ? mounted : this).handle(request);
    }
}
