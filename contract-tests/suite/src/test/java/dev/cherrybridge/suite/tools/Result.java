package dev.cherrybridge.suite.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.tools.ToolResult;
import java.util.List;

/** A tool's result with assertions on it. A path is a JSON pointer without its first slash. */
record Result(JsonNode json, boolean isError) {
    Result(ToolResult result) {
        this(result.json(), result.isError());
    }

    JsonNode at(String path) {
        return json.at("/" + path);
    }

    String text(String path) {
        assertThat(at(path).isTextual()).as("%s is text in %s", path, this).isTrue();
        return at(path).textValue();
    }

    /** One member of each element of an array. */
    List<String> each(String array, String path) {
        assertThat(at(array).isArray()).as("%s is an array in %s", array, this).isTrue();
        return at(array).valueStream().map(item -> item.at("/" + path).asText()).toList();
    }

    /** Asserts paths and their values in turn, JSON types included. */
    Result has(Object... pathsAndValues) {
        ToolTest.object(pathsAndValues)
                .forEachEntry((path, value) -> assertThat(at(path).toString())
                        .as("%s in %s", path, this)
                        .isEqualTo(value.toString()));
        return this;
    }

    Result lacks(String... paths) {
        assertThat(paths).as("%s", this).allMatch(path -> at(path).isMissingNode());
        return this;
    }

    Result hasOnlyKeys(String... keys) {
        assertThat(json.fieldNames()).toIterable().as("%s", this).containsExactlyInAnyOrder(keys);
        return this;
    }

    Result hasStatus(String status) {
        assertThat(isError).as("%s", this).isFalse();
        return has("status", status);
    }

    Result isRefusal(String code) {
        assertThat(isError).as("the error flag of %s", this).isFalse();
        return has("error", code);
    }

    Result isFailure(String code) {
        assertThat(isError).as("the error flag of %s", this).isTrue();
        return has("error", code);
    }

    Result says(String... words) {
        assertThat(text("message")).contains(words);
        return this;
    }

    @Override
    public String toString() {
        String all = json.toString();
        return all.substring(0, Math.min(all.length(), 1500));
    }
}
