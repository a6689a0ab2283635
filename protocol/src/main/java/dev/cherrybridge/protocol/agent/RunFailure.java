package dev.cherrybridge.protocol.agent;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * Why a run failed, or why its answer was not saved.
 *
 * @param reasonCode an open list, such as {@code quota} or {@code context_length}
 * @param layer where it arose: {@code provider}, {@code runtime}, {@code host}, {@code tool} or a newer one
 */
public record RunFailure(String message, boolean retryable, String reasonCode, String layer, JsonNode json) {
    @Override
    public String toString() {
        return "RunFailure[" + reasonCode + ", layer=" + layer + ", retryable=" + retryable + "]";
    }
}
