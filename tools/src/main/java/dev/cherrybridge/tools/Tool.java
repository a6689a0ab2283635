package dev.cherrybridge.tools;

/** One thing that a model can do. Implementations are thread-safe: many calls run at once. */
public interface Tool {
    /** The name, description and arguments. Always the same value. */
    ToolDefinition definition();

    /**
     * Runs on the caller's thread, and may block. The arguments already fit the definition.
     *
     * @throws CherryException for a refusal or a failure, which the {@link Toolbox} turns into a result
     * @throws InterruptedException when the caller gave up; what was already sent to a desktop stays sent
     */
    ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException;
}
