package io.muster.request.ready;

import io.muster.core.api.ProblemException;
import io.muster.web.Problems;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * Finds the uids of names for callers who may be strangers. All the names that are asked for in a moment share one query, so
 * a flood costs one thread and one connection. A limit on the rate would turn right proofs away with the wrong ones.
 */
final class UidLookups {
    static final int MOST_NAMES = 10_000;

    private final Function<Set<String>, Map<String, String>> query;
    private final Executor later;
    private Map<String, CompletableFuture<Optional<String>>> waiting = new HashMap<>();

    /** {@code later} runs one task at a time, each after a pause in which more names gather. */
    UidLookups(Function<Set<String>, Map<String, String>> query, Executor later) {
        this.query = query;
        this.later = later;
    }

    /** Does not block. Empty if no machine has the name. */
    synchronized CompletableFuture<Optional<String>> uidOf(String name) {
        if (waiting.size() >= MOST_NAMES && !waiting.containsKey(name)) {
            return CompletableFuture.failedFuture(ReadyRoute.busy());
        }
        if (waiting.isEmpty()) {
            later.execute(this::answerAll);
        }
        return waiting.computeIfAbsent(name, any -> new CompletableFuture<>());
    }

    private void answerAll() {
        Map<String, CompletableFuture<Optional<String>>> asked = takeWaiting();
        try {
            Map<String, String> uids = query.apply(asked.keySet());
            asked.forEach((name, answer) -> answer.complete(Optional.ofNullable(uids.get(name))));
        } catch (RuntimeException e) {
            // Turned into a problem here, so that it is logged once and not for each caller.
            ProblemException failure = new ProblemException(Problems.of(e));
            asked.values().forEach(answer -> answer.completeExceptionally(failure));
        }
    }

    private synchronized Map<String, CompletableFuture<Optional<String>>> takeWaiting() {
        Map<String, CompletableFuture<Optional<String>>> taken = waiting;
        waiting = new HashMap<>();
        return taken;
    }
}
