package dev.cherrybridge.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One request in a servlet container, with non-blocking reads and writes, so that no client holds a thread. */
final class ServletExchange extends Exchange implements AsyncListener {
    private static final Logger LOG = LoggerFactory.getLogger(ServletExchange.class);

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AsyncContext context;
    private final Duration bodyTimeout;
    private final AtomicBoolean completing = new AtomicBoolean();
    private volatile boolean delivered;

    ServletExchange(HttpServletRequest request, HttpServletResponse response, Duration bodyTimeout) {
        this.request = request;
        this.response = response;
        this.bodyTimeout = bodyTimeout;
        context = request.startAsync();
    }

    @SuppressWarnings("AddressSelection") // The container gives literals.
    void run(Handler handler) {
        context.setTimeout(0);
        context.addListener(this);
        Map<String, String> headers = new HashMap<>();
        for (String name : Collections.list(request.getHeaderNames())) {
            headers.put(name, String.join(", ", Collections.list(request.getHeaders(name))));
        }
        // HTTP/2 has no Host header; the container takes the name from :authority.
        if (request.getHeader("Host") == null && !request.getProtocol().startsWith("HTTP/1")) {
            headers.put("Host", request.getServerName() + ":" + request.getServerPort());
        }
        Request head = new Request(
                request.getMethod(),
                request.getRequestURI().substring(request.getContextPath().length()),
                Objects.requireNonNullElse(request.getQueryString(), ""),
                headers,
                new InetSocketAddress(request.getRemoteAddr(), request.getRemotePort()),
                new InetSocketAddress(request.getLocalAddr(), request.getLocalPort()),
                clientGone());
        proceed(() -> handler.handle(head));
    }

    @Override
    void readBody(AfterBody wanted) {
        if (request.getContentLengthLong() > wanted.maxBytes()) {
            refuse(wanted.tooLarge());
            return;
        }
        attempt(() -> new BodyReader(request.getInputStream(), wanted).start());
    }

    @Override
    void write(Response reply) {
        attempt(() -> {
            response.setStatus(reply.status());
            reply.headers().forEach(response::setHeader);
            if (reply.stream() == null) {
                response.setContentLength(reply.body().length);
            }
            new BodyWriter(response.getOutputStream(), reply).start();
        });
    }

    @Override
    public void onComplete(AsyncEvent event) {
        completing.set(true);
        finish(delivered);
    }

    @Override
    public void onError(AsyncEvent event) {
        complete();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        complete();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}

    private void refuse(Response refusal) {
        write(refusal.withHeader("Connection", "close"));
    }

    private void complete() {
        if (completing.compareAndSet(false, true)) {
            try {
                context.complete();
            } catch (IllegalStateException e) {
                LOG.debug("The container has already ended the exchange");
            }
        }
    }

    /** Runs I/O unless the exchange is over, since the container reuses its objects. A failure ends the exchange. */
    private void attempt(Io io) {
        try {
            if (!completing.get()) {
                io.run();
            }
        } catch (IOException | IllegalStateException e) {
            complete();
        }
    }

    private interface Io {
        void run() throws IOException;
    }

    private final class BodyReader implements ReadListener {
        private final ServletInputStream in;
        private final AfterBody wanted;
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();

        /** Completed by whichever comes first: the whole body, too much of it, an error or the deadline. */
        private final CompletableFuture<Void> settled = new CompletableFuture<>();

        BodyReader(ServletInputStream in, AfterBody wanted) {
            this.in = in;
            this.wanted = wanted;
        }

        void start() {
            settled.orTimeout(bodyTimeout.toMillis(), MILLISECONDS).exceptionally(timedOut -> {
                attempt(() -> context.start(() -> refuse(TOO_SLOW)));
                return null;
            });
            in.setReadListener(this);
        }

        @Override
        public void onDataAvailable() throws IOException {
            byte[] buffer = new byte[8192];
            while (!settled.isDone() && !in.isFinished() && in.isReady()) {
                body.write(buffer, 0, Math.max(0, in.read(buffer)));
                if (body.size() > wanted.maxBytes() && settled.complete(null)) {
                    refuse(wanted.tooLarge());
                }
            }
        }

        @Override
        public void onAllDataRead() {
            if (settled.complete(null)) {
                proceed(() -> wanted.next().apply(body.toByteArray()));
            }
        }

        @Override
        public void onError(Throwable cause) {
            if (settled.complete(null)) {
                refuse(Response.error(400, "invalid-request", "The body could not be read."));
            }
        }
    }

    private final class BodyWriter implements WriteListener {
        private final ServletOutputStream out;
        private final @Nullable EventStream stream;
        private byte @Nullable [] next;
        private boolean unflushed = true;
        private boolean listening;

        BodyWriter(ServletOutputStream out, Response reply) {
            this.out = out;
            stream = reply.stream();
            next = reply.body().length == 0 ? null : reply.body();
        }

        void start() {
            if (stream != null) {
                stream.attach(() -> attempt(() -> context.start(() -> attempt(this::pump))));
            }
            out.setWriteListener(this);
        }

        @Override
        public synchronized void onWritePossible() {
            listening = true;
            attempt(this::pump);
        }

        @Override
        public void onError(Throwable cause) {
            complete();
        }

        private synchronized void pump() throws IOException {
            if (stream != null && stream.isDropped()) {
                complete();
                // A container may hold on to the socket until its own idle timeout.
                finish(false);
            }
            while (listening && !completing.get() && out.isReady()) {
                byte[] bytes = next == null && stream != null ? stream.take() : next;
                next = null;
                if (bytes != null) {
                    unflushed = true;
                    out.write(bytes);
                } else if (stream == null || stream.isFinished()) {
                    delivered = true;
                    complete();
                } else if (unflushed) {
                    unflushed = false;
                    out.flush();
                } else {
                    return;
                }
            }
        }
    }
}
