package dev.cherrybridge.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the route of a path below one prefix. A segment {@code :id} in a route stands for any one segment. */
final class Router implements Handler {
    private static final Response TOO_LARGE =
            Refusal.invalidRequest("The body is larger than 1 MiB.").response();

    private final String prefix;
    private final Function<RuntimeException, Response> refusals;
    private final List<Route> routes = new ArrayList<>();

    /** {@code refusals} gives the response for an exception of a route, and throws on one that it does not know. */
    Router(String prefix, Function<RuntimeException, Response> refusals) {
        this.prefix = prefix;
        this.refusals = refusals;
    }

    /** Adds a route that reads no body. Its action gets the decoded id, or an empty string. */
    void on(String method, String path, Function<String, Reply> action) {
        add(method, path, (request, id) -> action.apply(id));
    }

    /** Adds a route that takes a JSON object. */
    void onJson(String method, String path, BiFunction<String, JsonBody, Reply> action) {
        on(
                method,
                path,
                id -> Reply.afterBody(
                        JsonBody.MAX_BYTES,
                        TOO_LARGE,
                        bytes -> attempt(() -> action.apply(id, JsonBody.parse(bytes)))));
    }

    /** Adds a route that takes raw bytes. */
    void onBytes(String method, String path, int maxBytes, BiFunction<Request, byte[], Reply> action) {
        add(
                method,
                path,
                (request, id) -> Reply.afterBody(maxBytes, bytes -> attempt(() -> action.apply(request, bytes))));
    }

    private void add(String method, String path, BiFunction<Request, String, Reply> action) {
        routes.add(new Route(method, Pattern.compile(prefix + path.replace(":id", "([^/]+)")), action));
    }

    @Override
    public Reply handle(Request request) {
        Set<String> otherMethods = new TreeSet<>();
        for (Route route : routes) {
            Matcher match = route.path().matcher(request.path());
            if (!match.matches()) {
                continue;
            }
            if (route.method().equals(request.method())) {
                return attempt(
                        () -> route.action().apply(request, match.groupCount() == 0 ? "" : decode(match.group(1))));
            }
            otherMethods.add(route.method());
        }
        return otherMethods.isEmpty()
                ? Refusal.notFound("There is no such route.").response()
                : methodNotAllowed(otherMethods);
    }

    static Response methodNotAllowed(Collection<String> allowed) {
        return Response.error(405, "method-not-allowed", "Use " + String.join(" or ", allowed) + ".")
                .withHeader("Allow", String.join(", ", allowed));
    }

    private Reply attempt(Supplier<Reply> step) {
        try {
            return step.get();
        } catch (Refusal refusal) {
            return refusal.response();
        } catch (RuntimeException e) {
            return refusals.apply(e);
        }
    }

    private static String decode(String segment) {
        try {
            // In a path, unlike in a form, a plus sign is itself.
            String id = URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
            if (id.contains("\uFFFD")) {
                throw Refusal.invalidRequest("The id in the path is not UTF-8.");
            }
            return id;
        } catch (IllegalArgumentException e) {
            throw Refusal.invalidRequest("The id in the path is not percent-encoded properly.");
        }
    }

    private record Route(String method, Pattern path, BiFunction<Request, String, Reply> action) {}
}
