package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;

/** A request whose params passed the schema. */
record Call(Link link, String method, JsonNode params) {
    /** A string param, or the empty string if it is absent. */
    String text(String key) {
        return Nodes.text(params, key);
    }

    long decimal(String key) {
        return Nodes.decimal(params, key);
    }

    /** Whether an optional filter lets the value through. */
    boolean admits(String key, String value) {
        return !params.has(key) || text(key).equals(value);
    }
}
