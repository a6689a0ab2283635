package dev.cherrybridge.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's socket, serving one request at a time. Its state is confined to the channel's event loop. */
final class NettyConnection extends SimpleChannelInboundHandler<HttpObject> {
    private static final Logger LOG = LoggerFactory.getLogger(NettyConnection.class);
    private static final int MAX_WAITING_CALLS = 1024;
    private static final int MAX_DISCARDED_BYTES = 32 * 1024 * 1024;
    private static final Duration LINGER = Duration.ofSeconds(5);
    private static final Response MALFORMED =
            Response.error(400, "invalid-request", "The request is not HTTP/1.1, or its head is too long.");
    private static final Response BUSY =
            Response.error(503, "unavailable", "Too many requests are waiting.").withHeader("Retry-After", "1");

    private static final Response NO_ROOM = Response.error(
                    503, "unavailable", "Too many request bodies are held. Try again in a moment.")
            .withHeader("Retry-After", "1");

    private final SocketChannel channel;
    private final Handler handler;
    private final ThreadPoolExecutor workers;
    private final BodyBudget bodies;
    private final Duration timeout;

    private @Nullable Call call;
    private @Nullable ScheduledFuture<?> deadline;
    private boolean lastRequest;
    private boolean discarding;
    private long discardedBytes;

    NettyConnection(
            SocketChannel channel, Handler handler, ThreadPoolExecutor workers, BodyBudget bodies, Duration timeout) {
        this.channel = channel;
        this.handler = handler;
        this.workers = workers;
        this.bodies = bodies;
        this.timeout = timeout;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        within(timeout, channel::close);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
        if (message instanceof HttpRequest && call != null) {
            // A pipelined request. Closing after the current one tells the client to send it again.
            lastRequest = true;
            discarding = true;
            channel.config().setAutoRead(false);
        }
        if (discarding) {
            discardedBytes +=
                    message instanceof HttpContent part ? part.content().readableBytes() : 0;
            if (discardedBytes > MAX_DISCARDED_BYTES) {
                channel.close();
            }
            return;
        }
        if (message instanceof HttpRequest head) {
            call = new Call(head);
            call.begin();
        }
        if (message instanceof HttpContent part && call != null) {
            call.receive(part);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event != Signal.SHUT_DOWN) {
            return;
        }
        lastRequest = true;
        if (call == null) {
            channel.close();
        } else if (call.stream != null) {
            call.stream.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        cancelDeadline();
        endCall(false);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing an HTTP connection after {}", cause.getClass().getName());
        channel.close();
    }

    private void endCall(boolean delivered) {
        Call ended = call;
        call = null;
        if (ended != null) {
            workers.execute(() -> {
                // Only now, since its body may have been waiting in the workers' queue.
                ended.share.release();
                ended.finish(delivered);
            });
        }
    }

    private void responseWritten() {
        if (call != null && !call.bodyComplete) {
            lastRequest = true;
        }
        endCall(true);
        channel.config().setAutoRead(true);
        if (lastRequest) {
            // Closing over unread input would reset the socket, and the client could lose the response.
            discarding = true;
            channel.shutdownOutput();
            within(LINGER, channel::close);
        } else {
            within(timeout.multipliedBy(6), channel::close);
        }
    }

    private void send(Object message, Runnable whenWritten) {
        within(timeout.multipliedBy(3), channel::close);
        channel.writeAndFlush(message).addListener(written -> {
            cancelDeadline();
            if (written.isSuccess()) {
                whenWritten.run();
            } else {
                channel.close();
            }
        });
    }

    private void within(Duration limit, Runnable otherwise) {
        cancelDeadline();
        deadline = channel.eventLoop().schedule(otherwise, limit.toMillis(), MILLISECONDS);
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
            deadline = null;
        }
    }

    enum Signal {
        SHUT_DOWN
    }

    private final class Call extends Exchange {
        private final HttpRequest head;
        private final BodyBudget.Share share = bodies.open();
        private ByteArrayOutputStream body = new ByteArrayOutputStream();
        private boolean bodyComplete;
        private @Nullable AfterBody wanted;
        private boolean answered;
        private @Nullable EventStream stream;
        private boolean writing;

        Call(HttpRequest head) {
            this.head = head;
        }

        void begin() {
            cancelDeadline();
            lastRequest |= !HttpUtil.isKeepAlive(head) || !HttpVersion.HTTP_1_1.equals(head.protocolVersion());
            if (head.decoderResult().isFailure()) {
                answer(MALFORMED);
            } else if (workers.getQueue().size() >= MAX_WAITING_CALLS) {
                answer(BUSY);
            } else {
                Request request = toRequest();
                workers.execute(() -> proceed(() -> handler.handle(request)));
            }
        }

        void receive(HttpContent part) {
            if (part.decoderResult().isFailure()) {
                answer(MALFORMED);
                return;
            }
            bodyComplete = part instanceof LastHttpContent;
            if (!answered && !share.take(part.content().readableBytes())) {
                answer(NO_ROOM);
            } else if (!answered) {
                body.writeBytes(ByteBufUtil.getBytes(part.content()));
                // Until the handler asks for the body, only what has come with the head is held.
                channel.config().setAutoRead(bodyComplete || wanted != null);
                offerBody();
            }
        }

        @Override
        void readBody(AfterBody afterBody) {
            onLoop(() -> {
                if (answered) {
                    return;
                }
                if (HttpUtil.getContentLength(head, 0L) > afterBody.maxBytes()) {
                    answer(afterBody.tooLarge());
                    return;
                }
                wanted = afterBody;
                if (!bodyComplete) {
                    within(timeout, () -> answer(TOO_SLOW));
                    channel.config().setAutoRead(true);
                    if (HttpUtil.is100ContinueExpected(head)) {
                        channel.writeAndFlush(
                                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
                    }
                }
                offerBody();
            });
        }

        @Override
        void write(Response response) {
            onLoop(() -> answer(response));
        }

        private void offerBody() {
            AfterBody reader = wanted;
            if (reader != null && body.size() > reader.maxBytes()) {
                answer(reader.tooLarge());
            } else if (reader != null && bodyComplete) {
                cancelDeadline();
                byte[] bytes = body.toByteArray();
                body = new ByteArrayOutputStream(0);
                wanted = null;
                workers.execute(() -> proceed(() -> reader.next().apply(bytes)));
            }
        }

        private void answer(Response response) {
            if (answered) {
                return;
            }
            answered = true;
            if (body.size() > 0 || !bodyComplete) {
                body = new ByteArrayOutputStream(0);
                share.release();
            }
            lastRequest |= !bodyComplete;
            HttpResponseStatus status = HttpResponseStatus.valueOf(response.status());
            EventStream events = response.stream();
            if (events == null) {
                HttpResponse whole = new DefaultFullHttpResponse(
                        HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(response.body()));
                HttpUtil.setContentLength(whole, response.body().length);
                send(withHeaders(whole, response), NettyConnection.this::responseWritten);
                return;
            }
            HttpResponse start = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status);
            HttpUtil.setTransferEncodingChunked(start, HttpVersion.HTTP_1_1.equals(head.protocolVersion()));
            stream = events;
            events.attach(() -> onLoop(() -> pump(events)));
            sendThenPump(withHeaders(start, response), events);
        }

        /** Keeps one write under way, so that what a slow client has not taken stays in the bounded stream. */
        private void pump(EventStream events) {
            if (events.isDropped()) {
                channel.close();
            } else if (!writing) {
                byte[] bytes = events.take();
                if (bytes != null) {
                    sendThenPump(new DefaultHttpContent(Unpooled.wrappedBuffer(bytes)), events);
                } else if (events.isFinished()) {
                    writing = true;
                    send(LastHttpContent.EMPTY_LAST_CONTENT, NettyConnection.this::responseWritten);
                }
            }
        }

        private void sendThenPump(Object message, EventStream events) {
            writing = true;
            send(message, () -> {
                writing = false;
                onLoop(() -> pump(events));
            });
        }

        private HttpResponse withHeaders(HttpResponse message, Response response) {
            response.headers().forEach(message.headers()::set);
            if (lastRequest) {
                message.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
            }
            return message;
        }

        private Request toRequest() {
            Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            head.headers().forEach(each -> headers.merge(each.getKey(), each.getValue(), (a, b) -> a + ", " + b));
            QueryStringDecoder target = new QueryStringDecoder(head.uri());
            return new Request(
                    head.method().name(),
                    target.rawPath(),
                    target.rawQuery(),
                    headers,
                    channel.remoteAddress(),
                    channel.localAddress(),
                    clientGone());
        }

        /** Runs {@code task} on the event loop, unless this call is over by then. */
        private void onLoop(Runnable task) {
            try {
                channel.eventLoop().execute(() -> {
                    if (call == this) {
                        task.run();
                    }
                });
            } catch (RejectedExecutionException e) {
                LOG.debug("The server has stopped, so a response is not sent");
            }
        }
    }
}
