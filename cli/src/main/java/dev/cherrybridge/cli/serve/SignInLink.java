package dev.cherrybridge.cli.serve;

import dev.cherrybridge.cli.CliException;
import dev.cherrybridge.mcp.internal.Token;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Asks a running {@code serve} for a sign-in link, since one that runs as a service has no terminal to show it on. */
final class SignInLink {
    private SignInLink() {}

    static String fetch(int port, Token token) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + TokenGate.PATH))
                .header("Authorization", "Bearer " + token.reveal())
                .timeout(Duration.ofSeconds(10))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw CliException.failed("The server on port " + port
                        + " gave no link. Restart serve if the token or http.requireToken has changed.");
            }
            return response.body();
        } catch (IOException e) {
            throw CliException.failed("Nothing answers on port " + port + ". Start serve, or name its --port.");
        }
    }
}
