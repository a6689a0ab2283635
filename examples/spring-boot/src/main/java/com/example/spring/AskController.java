package com.example.spring;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.bridge.springai.SpringAiTools;
import dev.cherrybridge.scope.Caller;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Asks the model, with the tools that a workspace has. A real service takes the workspace from its signed-in user. */
@RestController
class AskController {
    record Question(String text) {}

    record Answer(String text) {}

    private final ChatClient chat;
    private final CherryBridge bridge;

    AskController(ChatModel model, CherryBridge bridge) {
        this.chat = ChatClient.create(model);
        this.bridge = bridge;
    }

    @PostMapping(path = "/workspaces/{id}/ask", consumes = MediaType.APPLICATION_JSON_VALUE)
    Answer ask(@PathVariable String id, @RequestBody Question question) {
        SpringAiTools tools = SpringAiTools.of(bridge.tools(new Caller.InWorkspace(id)));
        return new Answer(
                chat.prompt(question.text()).toolCallbacks(tools).call().content());
    }
}
