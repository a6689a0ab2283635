package dev.cherrybridge.mcp;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.tools.Arguments;
import dev.cherrybridge.tools.Tool;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.ToolDefinition;
import dev.cherrybridge.tools.ToolDefinition.Effect;
import dev.cherrybridge.tools.ToolResult;

/** A tool with no arguments, whose body fills in the result. */
record SmallTool(ToolDefinition definition, Body body) implements Tool {
    interface Body {
        void run(ToolContext context, ObjectNode result) throws InterruptedException;
    }

    SmallTool(String name, Effect effect, Body body) {
        this(ToolDefinition.of(name, effect, "A test tool."), body);
    }

    @Override
    public ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException {
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        body.run(context, result);
        return ToolResult.of(result);
    }
}
