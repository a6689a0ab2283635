package dev.cherrybridge.tools.cherry;

import dev.cherrybridge.tools.Arguments;
import dev.cherrybridge.tools.Parameter;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.client.PageRequest;
import dev.cherrybridge.tools.client.WaitOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The arguments that several tools share. */
final class Common {
    static final Parameter<String> DEVICE = Parameter.text(
                    "device", "A deviceId from cherry_devices, or the start of an id or a display name.")
            .required();
    static final Parameter<String> SESSION = Parameter.text(
                    "sessionId", "A session from cherry_sessions or cherry_create.")
            .required();
    static final Parameter<String> AGENT =
            Parameter.text("agentId", "An agent from cherry_agents.").required();
    static final Parameter<Long> LIMIT = Parameter.integer("limit", "How many to return: 1 to 1000, default 100.");
    static final Parameter<String> CURSOR = Parameter.text(
            "cursor", "The resumeCursor of an earlier call with the same device and filters, copied exactly.");
    static final Parameter<String> COMMAND_ID = Parameter.text(
            "commandId",
            "An id for this command, up to 256 characters; default a fresh one. After transport-lost or peer-timeout,"
                    + " repeat the call with the commandId from the error: it then runs at most once.");
    static final Parameter<Long> TIMEOUT = Parameter.integer(
            "timeoutMs", "How long to wait for the run, default 120000. The run goes on after it has passed.");
    static final Parameter<Long> HISTORY_LIMIT = Parameter.integer(
            "historyLimit", "How many of the newest messages to include: 0 to 20, default 20. 0 saves context.");

    private Common() {}

    static PageRequest page(Arguments arguments, Parameter<String> token) {
        return new PageRequest(
                arguments.find(LIMIT).map(Common::saturate).orElse(PageRequest.DEFAULT.limit()),
                arguments.find(token).orElse(null));
    }

    static @Nullable String commandId(Arguments arguments) {
        return arguments.find(COMMAND_ID).orElse(null);
    }

    static WaitOptions waitOptions(Arguments arguments, ToolContext context) {
        Duration timeout = arguments.find(TIMEOUT).map(Duration::ofMillis).orElse(WaitOptions.DEFAULT.timeout());
        WaitOptions options =
                WaitOptions.DEFAULT.withTimeout(context.capped(timeout)).withProgress(context::report);
        return arguments
                .find(HISTORY_LIMIT)
                .map(limit -> options.withHistoryLimit(saturate(limit)))
                .orElse(context.historyOnTimeout() ? options : options.withoutHistoryOnTimeout());
    }

    private static int saturate(long count) {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, count));
    }
}
