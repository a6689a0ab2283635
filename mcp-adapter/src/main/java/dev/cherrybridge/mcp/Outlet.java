package dev.cherrybridge.mcp;

import dev.cherrybridge.http.EventStream;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpStreamableServerTransport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The SDK's transport for one HTTP response. Events carry no id, since nothing is kept for a client to resume. */
record Outlet(Consumer<String> send, Runnable end) implements McpStreamableServerTransport {
    static Outlet of(EventStream events) {
        return new Outlet(json -> events.send("message", json), events::close);
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        return Mono.fromRunnable(() -> send.accept(JsonRpc.write(message)));
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message, @Nullable String messageId) {
        return sendMessage(message);
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.fromRunnable(end);
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return JsonRpc.convert(data, type);
    }
}
