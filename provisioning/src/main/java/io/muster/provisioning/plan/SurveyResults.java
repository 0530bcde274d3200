package io.muster.provisioning.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.api.Unmanaged;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.json.Json;
import io.muster.core.plan.Answer;
import io.muster.core.plan.Question;
import io.muster.core.spec.Secret;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a survey has found so far. Several threads add to it, and it can be read at any time. */
final class SurveyResults {
    /** An account that fails this often is left in peace, whatever is still to be asked. */
    private static final int MOST_FAULTS = 8;

    private static final int TOO_MANY_REQUESTS = 429;

    private static final Set<String> NO_ANSWER = Stream.of(
                    Finding.TIMEOUT,
                    Finding.CONNECTION_FAILED,
                    Finding.TLS_FAILED,
                    Finding.MALFORMED_REPLY,
                    Finding.INTERRUPTED,
                    Finding.BUG)
            .map(Finding::code)
            .collect(toSet());

    private final Map<Integer, Answer.Result> results = new TreeMap<>();
    private final Map<String, Answer.Check> instances = new HashMap<>();
    private @Nullable Map<String, Long> headroom;
    private @Nullable CloudError failure;
    private @Nullable Secret console;
    private Unmanaged.@Nullable Page unmanaged;
    private long bytes;
    private int faults;
    private boolean over;

    /** Whether the error is about the account or the way to it, and not about what was asked. */
    static boolean isFault(CloudError error) {
        int status = requireNonNullElse(error.status(), 0);
        return endsSurvey(error) || status >= 500 || NO_ANSWER.contains(String.valueOf(error.code()));
    }

    /** It replaces an earlier result of its lookup. */
    synchronized void add(Answer.Result result) {
        Answer.Result earlier = results.get(result.lookup());
        long total = bytes + size(result) - (earlier == null ? 0 : size(earlier));
        if (total <= Question.MAX_BYTES) {
            bytes = total;
            results.put(result.lookup(), result);
        }
    }

    synchronized void add(String machine, Answer.Check check) {
        instances.put(machine, check);
    }

    synchronized void measured(Map<String, Long> room) {
        headroom = room;
    }

    synchronized void console(Secret text) {
        console = text;
    }

    synchronized void unmanaged(Unmanaged.Page instances) {
        unmanaged = instances;
    }

    synchronized void fault(CloudError error) {
        if (failure == null || error.refusesLogin()) {
            failure = error;
        }
        over |= ++faults >= MOST_FAULTS || endsSurvey(error);
    }

    /** The resources that the results so far take. */
    synchronized Set<String> demanded() {
        return results.values().stream()
                .flatMap(result -> result.demand().keySet().stream())
                .collect(toSet());
    }

    /** Whether no further call may be made. */
    synchronized boolean isOver() {
        return over;
    }

    synchronized Answer close(String id) {
        over = true;
        return new Answer(
                id, true, failure, List.copyOf(results.values()), headroom, Map.copyOf(instances), console, unmanaged);
    }

    static boolean endsSurvey(CloudError error) {
        return error.operation() == Operation.AUTHENTICATE
                || error.refusesLogin()
                || Objects.equals(error.status(), TOO_MANY_REQUESTS);
    }

    private static int size(Answer.Result result) {
        return Json.write(result).getBytes(UTF_8).length;
    }
}
