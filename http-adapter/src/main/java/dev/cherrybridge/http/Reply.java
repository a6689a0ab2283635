package dev.cherrybridge.http;

import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** What a handler wants next: a {@link Response} now, one after the body has been read, or one later. */
public sealed interface Reply permits Response, AfterBody, Later {
    /** Reads the body, then calls {@code next} off the event loop. One of over {@code maxBytes} gets status 413. */
    static Reply afterBody(int maxBytes, Function<byte[], Reply> next) {
        return afterBody(maxBytes, Response.error(413, "too-large", "A body may have " + maxBytes + " bytes."), next);
    }

    /**
     * As {@link #afterBody(int, Function)}, with the handler's own refusal. It is sent as soon as the declared length
     * or the bytes so far pass the limit. A body can be asked for only once.
     */
    static Reply afterBody(int maxBytes, Response tooLarge, Function<byte[], Reply> next) {
        return new AfterBody(maxBytes, tooLarge, next);
    }

    /** Answers when {@code response} completes, holding no thread. See {@link Request#clientGone()} to give up. */
    static Reply later(CompletionStage<Response> response) {
        return new Later(response);
    }
}
