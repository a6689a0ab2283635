package dev.cherrybridge.cli.mcp;

/** A file that we cannot change without risk to the rest of it. The message follows its name, and never quotes it. */
final class UneditableException extends Exception {
    UneditableException(String why) {
        super(why);
    }

    static UneditableException unusualLayout() {
        return new UneditableException("has a layout in which an edit could disturb other settings");
    }
}
