package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What clients did to a desktop. The lists keep their newest entries; the counts are complete. */
final class TrafficLog {
    private static final int MAX_REQUESTS = 10_000;
    private static final int MAX_PROBLEMS = 1000;
    private static final int MAX_METHODS = 256;

    final Deque<Traffic.Request> requests = new ArrayDeque<>();
    final Deque<Traffic.InvalidRequest> invalid = new ArrayDeque<>();
    final Deque<Traffic.Kill> kills = new ArrayDeque<>();
    private final Map<String, Integer> countByMethod = new HashMap<>();
    volatile @Nullable Throwable firstInternalError;
    int connectionsOpened;
    int rateLimited;
    int inFlightRefused;
    int peakInFlight;
    int peakShared;
    int peakContent;

    void received(String method, JsonNode params) {
        if (countByMethod.size() < MAX_METHODS || countByMethod.containsKey(method)) {
            countByMethod.merge(method, 1, Integer::sum);
        }
        keep(requests, MAX_REQUESTS, new Traffic.Request(method, count(method), params.deepCopy()));
    }

    int count(String method) {
        return countByMethod.getOrDefault(method, 0);
    }

    void invalid(String method, String problem) {
        keep(invalid, MAX_PROBLEMS, new Traffic.InvalidRequest(method, problem));
    }

    void killed(int code, String cause) {
        keep(kills, MAX_PROBLEMS, new Traffic.Kill(code, cause));
    }

    void internalError(Throwable error) {
        if (firstInternalError == null) {
            firstInternalError = error;
        }
    }

    void windowReached(boolean content, int records) {
        if (content) {
            peakContent = Math.max(peakContent, records);
        } else {
            peakShared = Math.max(peakShared, records);
        }
    }

    void inFlightReached(int requestCount) {
        peakInFlight = Math.max(peakInFlight, requestCount);
    }

    /** Keeps the internal error, which nothing excuses. */
    void reset() {
        requests.clear();
        invalid.clear();
        kills.clear();
        countByMethod.clear();
        connectionsOpened = 0;
        rateLimited = 0;
        inFlightRefused = 0;
        peakInFlight = 0;
        peakShared = 0;
        peakContent = 0;
    }

    private static <T> void keep(Deque<T> entries, int max, T entry) {
        if (entries.size() == max) {
            entries.remove();
        }
        entries.add(entry);
    }
}
