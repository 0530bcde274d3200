package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a request: the body of a 202, or a record of {@code muster.replies}. */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Reply(
        @Nullable String requestId,
        boolean accepted,
        @Nullable Problem problem,
        List<Receipt> machines) {
    public static Reply accepted(@Nullable String requestId, List<Receipt> machines) {
        return new Reply(requestId, true, null, machines);
    }

    public static Reply refused(@Nullable String requestId, Problem problem) {
        return new Reply(requestId, false, problem, List.of());
    }
}
