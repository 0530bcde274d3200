package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hold, as its machines show it.
 *
 * @param names the first few of its machines
 * @param since when the longest waiting of them began to wait
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record HoldStatus(
        String id,
        String account,
        int machines,
        List<String> names,
        Instant since,
        ErrorStatus error,
        MachineStatus.@Nullable Next next) {

    /** One page of holds. {@code next} is the cursor of the following page. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Page(List<HoldStatus> holds, @Nullable String next) {}
}
