package io.muster.core.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.Plan;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Warning;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.text.Durations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One account's part of a plan: it gathers the question, and then reads the answer. */
final class AccountInquiry {
    private final String account;
    private final Map<Question.Lookup, Integer> indexes = new LinkedHashMap<>();
    private final List<String> running = new ArrayList<>();
    private final Map<Integer, Answer.Result> results = new HashMap<>();
    private long bytes;
    private @Nullable Answer answer;

    AccountInquiry(String account) {
        this.account = account;
    }

    void lookUp(MachineSpec spec, Placement placement) {
        Question.Lookup lookup = Question.Lookup.of(spec, placement);
        if (bytes < Question.MAX_BYTES && !indexes.containsKey(lookup)) {
            bytes += Json.write(lookup).getBytes(UTF_8).length;
            indexes.put(lookup, indexes.size());
        }
    }

    void lookAt(String machine) {
        running.add(machine);
    }

    boolean isEmpty() {
        return indexes.isEmpty() && running.isEmpty();
    }

    Question question(String id) {
        return new Question(id, account, List.copyOf(indexes.keySet()), List.copyOf(running));
    }

    void answered(Answer given) {
        answer = given;
        given.results().forEach(result -> results.put(result.lookup(), result));
    }

    Optional<CloudError> failure() {
        return Optional.ofNullable(answer).map(Answer::failure);
    }

    Optional<Answer.Result> result(MachineSpec spec, Placement placement) {
        return Optional.ofNullable(indexes.get(Question.Lookup.of(spec, placement)))
                .map(results::get);
    }

    Optional<Map<String, Long>> headroom() {
        return Optional.ofNullable(answer).map(Answer::headroom);
    }

    /** Empty too if the provisioner looked at another attempt than the one that the plan has. */
    Optional<Answer.Check> check(String machine, Attempt attempt) {
        return Optional.ofNullable(answer)
                .map(known -> known.instances().get(machine))
                .filter(check -> check.token().equals(attempt.token()));
    }

    /** Says why the answer lacks something. */
    Warning unchecked() {
        if (answer == null) {
            return new Warning(
                    Plan.UNCHECKED, "No provisioner answers for account " + account + ", so its cloud was not asked.");
        }
        return failure()
                .map(this::unchecked)
                .orElseGet(() -> new Warning(
                        Plan.UNCHECKED,
                        "Account " + account + " was too slow, or the file too large, to check all within "
                                + Durations.format(Question.TIME_LIMIT) + "."));
    }

    Warning unchecked(CloudError error) {
        return new Warning(Plan.UNCHECKED, "Account " + account + " could not be checked: " + error.message());
    }
}
