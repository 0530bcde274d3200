package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request: the body of a 202, or a record of {@code muster.replies}.
 *
 * @param status that of the machine which a claim has got
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Reply(
        @Nullable String requestId,
        boolean accepted,
        @Nullable Problem problem,
        List<Receipt> machines,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Receipt> pools,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable MachineStatus status) {
    public static Reply accepted(@Nullable String requestId, List<Receipt> machines) {
        return new Reply(requestId, true, null, machines, List.of(), null);
    }

    public static Reply refused(@Nullable String requestId, Problem problem) {
        return new Reply(requestId, false, problem, List.of(), List.of(), null);
    }
}
