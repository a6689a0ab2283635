package dev.cherrybridge.http;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;

/**
 * Runs a {@link Handler} in a Jakarta Servlet 6 container. Register it with async support, in every filter before it
 * too. The handler sees the path below the context path, so the bridge's API and page go at {@code /cherry-remote/*}.
 */
public final class HandlerServlet extends HttpServlet {
    private final transient Handler handler;
    private final Duration bodyTimeout;

    /** A servlet that gives a client 10 s to send a body. */
    public HandlerServlet(Handler handler) {
        this(handler, Duration.ofSeconds(10));
    }

    /** A servlet that gives a client {@code bodyTimeout} to send a body. Other time limits are the container's. */
    public HandlerServlet(Handler handler, Duration bodyTimeout) {
        this.handler = handler;
        this.bodyTimeout = bodyTimeout;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        new ServletExchange(request, response, bodyTimeout).run(handler);
    }
}
