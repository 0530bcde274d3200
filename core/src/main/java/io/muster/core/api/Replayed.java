package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a replay did or, in a dry run, would do. Each machine or letter that was not moved says why. */
public record Replayed(boolean dryRun, int moved, List<Receipt> machines, List<Letter> deadLetters) {

    /**
     * A dead letter. Its content is left out, since it may hold secrets.
     *
     * @param reason why it became one
     * @param refusal why it was not redriven
     */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Letter(
            long offset,
            Instant at,
            @Nullable String requestId,
            String reason,
            boolean redriven,
            @Nullable String refusal) {}

    public static Replayed of(boolean dryRun, List<Receipt> machines, List<Letter> deadLetters) {
        return new Replayed(
                dryRun, (int) machines.stream().filter(Receipt::changed).count(), machines, deadLetters);
    }
}
