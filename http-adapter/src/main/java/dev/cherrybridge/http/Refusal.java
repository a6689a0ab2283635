package dev.cherrybridge.http;

/** Ends a route with an error response. */
final class Refusal extends RuntimeException {
    private final int status;
    private final String code;

    Refusal(int status, String code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
    }

    static Refusal invalidRequest(String message) {
        return new Refusal(400, "invalid-request", message);
    }

    static Refusal notFound(String message) {
        return new Refusal(404, "not-found", message);
    }

    Response response() {
        return Response.error(status, code, String.valueOf(getMessage()));
    }
}
