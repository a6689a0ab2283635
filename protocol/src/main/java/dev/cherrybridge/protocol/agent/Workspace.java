package dev.cherrybridge.protocol.agent;

import com.fasterxml.jackson.databind.JsonNode;

/** A folder that is registered on a desktop. */
public record Workspace(String workspaceId, String name, JsonNode json) {
    @Override
    public String toString() {
        return "Workspace[" + workspaceId + "]";
    }
}
