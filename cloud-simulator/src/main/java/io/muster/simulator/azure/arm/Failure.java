package io.muster.simulator.azure.arm;

import io.muster.simulator.cloud.Call;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Why an operation that was accepted failed. */
public record Failure(String code, String message) {
    public static final Failure RETRYABLE = new Failure("RetryableError", "A retryable error occurred.");

    /** The failure that a fault wants for this call. Its message may start with a code and a colon. */
    public static Optional<Failure> wantedBy(Call call) {
        return Optional.ofNullable(call.buildFailure()).map(text -> {
            Matcher coded = Pattern.compile("(?s)(\\w+): (.*)").matcher(text);
            return coded.matches()
                    ? new Failure(coded.group(1), coded.group(2))
                    : new Failure("InternalOperationError", text);
        });
    }
}
