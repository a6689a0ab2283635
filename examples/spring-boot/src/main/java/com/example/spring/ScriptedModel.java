package com.example.spring;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.util.json.JsonParser;
import org.springframework.stereotype.Component;

/** Stands in for a model: it hands each question to the desktop's agent. Replace it with a Spring AI model starter. */
@Component
class ScriptedModel implements ChatModel {
    private static final String TOOL = "cherry_subagent";

    private final ToolCallingManager tools = ToolCallingManager.builder().build();

    @Override
    public ChatOptions getDefaultOptions() {
        return ToolCallingChatOptions.builder().build();
    }

    @Override
    public ChatResponse call(Prompt prompt) {
        if (!isOffered(prompt)) {
            return say(new AssistantMessage("I have no tool for that."));
        }
        String arguments = JsonParser.toJson(Map.of(
                "description", "A question", "prompt", prompt.getUserMessage().getText()));
        ChatResponse toolCall = say(AssistantMessage.builder()
                .toolCalls(List.of(new AssistantMessage.ToolCall("call-1", "function", TOOL, arguments)))
                .build());

        var history = tools.executeToolCalls(prompt, toolCall).conversationHistory();

        var results = (ToolResponseMessage) history.get(history.size() - 1);
        JsonNode result = JsonParser.fromJson(results.getResponses().get(0).responseData(), JsonNode.class);
        return say(new AssistantMessage(
                result.has("text")
                        ? "The agent says: " + result.get("text").asText()
                        : "The agent gave no answer: " + result));
    }

    private boolean isOffered(Prompt prompt) {
        return prompt.getOptions() instanceof ToolCallingChatOptions options
                && tools.resolveToolDefinitions(options).stream()
                        .anyMatch(tool -> tool.name().equals(TOOL));
    }

    private static ChatResponse say(AssistantMessage message) {
        return new ChatResponse(List.of(new Generation(message)));
    }
}
