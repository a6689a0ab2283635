package dev.cherrybridge.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cherrybridge.protocol.Endpoint;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Collectors;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** TLS for {@code wss}, on the JDK's provider. It is a class of its own so that plain {@code ws} never loads it. */
final class Tls {
    private final SslContextBuilder settings;
    private final boolean verify;
    private @Nullable SslContext context;

    private Tls(SslContextBuilder settings, boolean verify) {
        this.settings = settings.sslProvider(SslProvider.JDK);
        this.verify = verify;
    }

    /** Trusts {@code caPem} in place of the JDK's roots, or anyone if {@code verify} is off. */
    static Tls client(@Nullable String caPem, boolean verify) {
        SslContextBuilder settings = SslContextBuilder.forClient();
        if (caPem != null) {
            try {
                settings.trustManager(stream(caPem));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "ca holds no readable certificate; pass PEM text with its BEGIN CERTIFICATE and END lines", e);
            }
        }
        return new Tls(verify ? settings : settings.trustManager(InsecureTrustManagerFactory.INSTANCE), verify);
    }

    static Tls server(String certificatePem, String keyPem) {
        try {
            return new Tls(SslContextBuilder.forServer(stream(certificatePem), stream(keyPem)), false);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "TLS needs a PEM certificate chain and its unencrypted PKCS #8 key (BEGIN PRIVATE KEY)", e);
        }
    }

    // Pasted PEM is often indented, which Netty's reader does not expect.
    private static InputStream stream(String pem) {
        return new ByteArrayInputStream(
                pem.lines().map(String::strip).collect(Collectors.joining("\n")).getBytes(UTF_8));
    }

    /** Builds the context once. That may read the JDK's trust store, so the first call is made off the event loop. */
    synchronized SslContext prepare() throws SSLException {
        if (context == null) {
            context = settings.build();
        }
        return context;
    }

    /** Starts TLS as a client, and calls back if it succeeds. A failure ends the link. */
    void connect(Link link, Endpoint endpoint, Runnable whenSecure) throws SSLException {
        String host = endpoint.host().replaceFirst("\\.$|%.*", "");
        SSLEngine engine = prepare().newEngine(link.socket.alloc(), host, endpoint.port());
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(verify ? "HTTPS" : "");
        if (!Connector.isLiteral(host)) {
            // By itself the JDK names only hosts with a dot in them.
            parameters.setServerNames(List.of(new SNIHostName(host)));
        }
        engine.setSSLParameters(parameters);
        install(link, engine).handshakeFuture().addListener(done -> {
            if (done.isSuccess()) {
                whenSecure.run();
            } else {
                link.close(new Link.Ending(CloseCode.NONE, "Connection failed", done.cause()));
            }
        });
    }

    void accept(Link link) throws SSLException {
        install(link, prepare().newEngine(link.socket.alloc()));
    }

    private static SslHandler install(Link link, SSLEngine engine) {
        SslHandler handler = new SslHandler(engine);
        // The handshake timeout of Limits covers TLS.
        handler.setHandshakeTimeoutMillis(0);
        link.socket.pipeline().addFirst(handler);
        return handler;
    }
}
