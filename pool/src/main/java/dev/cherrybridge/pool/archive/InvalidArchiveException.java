package dev.cherrybridge.pool.archive;

/** Well-formed JSON that breaks a rule of the archive. The message names the field and never its value. */
final class InvalidArchiveException extends Exception {
    InvalidArchiveException(String problem) {
        super(problem);
    }
}
