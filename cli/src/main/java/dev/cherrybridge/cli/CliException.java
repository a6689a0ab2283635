package dev.cherrybridge.cli;

/** Ends a command with a message for the user, which names the cause and the remedy. */
public final class CliException extends RuntimeException {
    private final int status;

    private CliException(String message, int status) {
        super(message);
        this.status = status;
    }

    /** The command was refused or failed. */
    public static CliException failed(String message) {
        return new CliException(message, CliCommand.FAILED);
    }

    /** The command line is wrong. */
    public static CliException usage(String message) {
        return new CliException(message, CliCommand.WRONG_USAGE);
    }

    /** The exit status. */
    public int status() {
        return status;
    }
}
