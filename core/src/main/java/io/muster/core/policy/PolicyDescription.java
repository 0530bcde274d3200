package io.muster.core.policy;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Limit;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Durations;
import java.time.Duration;

/** Says in words what {@link DecisionRules} decides for a machine that keeps meeting one error, with no evidence. A test holds the two together. */
record PolicyDescription(Diagnosis diagnosis, Operation operation, RetryPolicy usual, RetryPolicy ifWeak) {
    private static final String SUSPEND_MACHINE = "suspend the machine";

    String describe() {
        boolean mayMoveOrFail = operation != Operation.DESTROY;
        return switch (diagnosis.category()) {
            case TRANSIENT, THROTTLED, CONFLICT, PERMISSION, UNKNOWN -> retryThen(SUSPEND_MACHINE);
            case CAPACITY ->
                mayMoveOrFail
                        ? "try the next place, then the next size; with all tried, suspend until there is room"
                        : retryThen(SUSPEND_MACHINE);
            case QUOTA ->
                (mayMoveOrFail && diagnosis.anotherSizeMayHelp() ? "try the next size, if one is listed; then " : "")
                        + retryThen("suspend the machines that need " + resource());
            case CREDENTIALS -> {
                String suspend = "suspend the account's machines";
                yield operation == Operation.AUTHENTICATE
                        ? suspend
                        : retryThen(SUSPEND_MACHINE) + "; if a fresh login is refused, " + suspend;
            }
            case MISSING, INVALID -> mayMoveOrFail ? untilFailed() : retryThen(SUSPEND_MACHINE);
        };
    }

    private String untilFailed() {
        Duration settles = diagnosis.settlesWithin();
        String next = "try the next place or size, if one is listed; then ";
        if (settles != null) {
            return "retry for up to " + Durations.format(settles) + "; then " + next + "fail";
        }
        boolean longer = diagnosis.weak()
                && requireNonNullElse(ifWeak.retries(), Integer.MAX_VALUE)
                        > requireNonNullElse(usual.retries(), Integer.MAX_VALUE);
        return next + retryThen(longer ? ifWeak : usual, "fail");
    }

    private String resource() {
        Limit limit = diagnosis.limit();
        return limit == null ? "this quota" : limit.resource();
    }

    private String retryThen(String ending) {
        return retryThen(usual, ending);
    }

    private String retryThen(RetryPolicy policy, String ending) {
        Integer retries = policy.retries();
        Duration deadline = policy.deadline();
        if (retries != null && retries == 0) {
            return ending;
        }
        String count = retries == null ? "" : retries == 1 ? " once" : " up to " + retries + " times";
        String time = deadline == null ? "" : " for up to " + Durations.format(deadline);
        String pace = diagnosis.category() == Category.THROTTLED ? ", no sooner than Retry-After" : "";
        return retries == null && deadline == null
                ? "retry for as long as it takes" + pace
                : "retry" + count + time + pace + ", then " + ending;
    }
}
