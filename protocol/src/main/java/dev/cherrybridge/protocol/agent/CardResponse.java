package dev.cherrybridge.protocol.agent;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to say to a card. */
public sealed interface CardResponse {
    /** Lets the tool run. A question cannot be approved. */
    record Approve() implements CardResponse {}

    /** Refuses a card of either kind. The run goes on. */
    record Deny(@Nullable String reason) implements CardResponse {
        @Override
        public String toString() {
            return "Deny";
        }
    }

    /** Answers a question card: one entry for each question, keyed by its full text. */
    record Answer(Map<String, String> answers) implements CardResponse {
        /** Copies the map, keeping its order. */
        public Answer {
            answers = Collections.unmodifiableMap(new LinkedHashMap<>(answers));
        }

        @Override
        public String toString() {
            return "Answer[" + answers.size() + " answers]";
        }
    }
}
