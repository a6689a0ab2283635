package dev.cherrybridge.suite.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cherrybridge.http.Handler;
import dev.cherrybridge.http.HandlerServlet;
import dev.cherrybridge.http.NettyServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** The two ways to run a handler, each on a free loopback port. */
enum Host {
    NETTY {
        @Override
        Running start(Handler handler, Duration timeout) throws IOException {
            NettyServer server =
                    NettyServer.builder(handler).requestTimeout(timeout).start();
            return new Running(server.address().getPort(), "", server);
        }
    },
    SERVLET {
        @Override
        Running start(Handler handler, Duration timeout) throws Exception {
            ServletHolder servlet = new ServletHolder(new HandlerServlet(handler, timeout));
            servlet.setAsyncSupported(true);
            ServletContextHandler context = new ServletContextHandler("/harness");
            context.addServlet(servlet, "/*");
            Server jetty = new Server();
            ServerConnector connector = new ServerConnector(jetty, 1, 1);
            connector.setHost("127.0.0.1");
            jetty.addConnector(connector);
            jetty.setHandler(context);
            jetty.start();
            return new Running(connector.getLocalPort(), "/harness", jetty::stop);
        }
    };

    abstract Running start(Handler handler, Duration timeout) throws Exception;

    Running start(Handler handler) throws Exception {
        return start(handler, Duration.ofSeconds(60));
    }

    record Running(int port, String contextPath, AutoCloseable server) implements AutoCloseable {
        /** Sends a request's head, and leaves the rest to the caller. */
        Wire begin(String method, String path, String... headers) throws IOException {
            boolean ownHost = Stream.of(headers).anyMatch(header -> header.startsWith("Host:"));
            return new Wire(port)
                    .send(method + " " + contextPath + path + " HTTP/1.1\r\n"
                            + (ownHost ? "" : "Host: 127.0.0.1:" + port + "\r\n")
                            + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining())
                            + "\r\n");
        }

        Wire.Answer call(String method, String path, String body, String... headers) throws IOException {
            List<String> all = new ArrayList<>(List.of(headers));
            all.add("Content-Length: " + body.getBytes(UTF_8).length);
            try (Wire wire = begin(method, path, all.toArray(String[]::new))) {
                return wire.send(body).answer();
            }
        }

        Wire.Answer get(String path, String... headers) throws IOException {
            return call("GET", path, "", headers);
        }

        @Override
        public void close() throws Exception {
            server.close();
        }
    }
}
