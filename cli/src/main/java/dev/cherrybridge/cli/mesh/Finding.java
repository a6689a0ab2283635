package dev.cherrybridge.cli.mesh;

/** One result of {@code mesh doctor}. Only a fault makes it fail. */
record Finding(String level, String message) {
    static Finding ok(String message) {
        return new Finding("ok", message);
    }

    static Finding note(String message) {
        return new Finding("note", message);
    }

    static Finding fault(String message) {
        return new Finding("fault", message);
    }

    boolean fails() {
        return level.equals("fault");
    }
}
