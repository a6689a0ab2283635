package dev.cherrybridge.fake;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The faults that wait for a call. Counted ones come first, in the order given; then the newest standing one. */
final class FaultRules {
    static final int ALWAYS = Integer.MAX_VALUE;

    private final List<Rule> counted = new ArrayList<>();
    private final Deque<Rule> standing = new ArrayDeque<>();

    private static final class Rule {
        final Predicate<Call> matches;
        final Effect effect;
        int toSkip;
        int remaining;

        Rule(Predicate<Call> matches, Effect effect, int toSkip, int remaining) {
            this.matches = matches;
            this.effect = effect;
            this.toSkip = toSkip;
            this.remaining = remaining;
        }
    }

    void add(Predicate<Call> matches, int skip, int times, Effect effect) {
        Rule rule = new Rule(matches, effect, skip, times);
        if (times == ALWAYS) {
            standing.addFirst(rule);
        } else {
            counted.add(rule);
        }
    }

    void clear() {
        counted.clear();
        standing.clear();
    }

    Optional<Effect.OnCall> takeForCall(Call call) {
        return take(call, Effect.OnCall.class);
    }

    Optional<Effect.OnCommand> takeForCommand(Call call) {
        return take(call, Effect.OnCommand.class);
    }

    private <T extends Effect> Optional<T> take(Call call, Class<T> kind) {
        for (Rule rule : Stream.concat(counted.stream(), standing.stream()).toList()) {
            if (!kind.isInstance(rule.effect) || !rule.matches.test(call)) {
                continue;
            }
            if (rule.toSkip > 0) {
                rule.toSkip--;
                continue;
            }
            if (rule.remaining != ALWAYS && --rule.remaining == 0) {
                counted.remove(rule);
            }
            return Optional.of(kind.cast(rule.effect));
        }
        return Optional.empty();
    }
}
