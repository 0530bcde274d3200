package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.muster.core.event.Warning;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Step;
import io.muster.core.spec.CloudKind;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A machine's status.
 *
 * @param obstacle what has suspended or failed it. Unlike {@code error} and {@code hold}, it stays during a probe or a retry.
 * @param ready null if its spec has no check
 * @param volumes its kept volumes
 * @param pool the one that it is a member of
 * @param claimedFrom the one that a claim has taken it out of
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record MachineStatus(
        String name,
        String fleet,
        String uid,
        int revision,
        long version,
        String account,
        CloudKind cloud,
        Phase phase,
        Instant since,
        int attempt,
        @Nullable String zone,
        @Nullable String size,
        @Nullable String network,
        @Nullable String image,
        @Nullable String instanceId,
        @Nullable String instanceState,
        @Nullable String privateAddress,
        @Nullable String publicAddress,
        Map<String, String> labels,
        List<Warning> warnings,
        @Nullable ErrorStatus error,
        @Nullable String hold,
        @Nullable Next next,
        boolean protect,
        @Nullable Obstacle obstacle,
        @Nullable Boolean ready,
        @Nullable Instant expiresAt,
        @Nullable String hostname,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> addresses,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<VolumeStatus> volumes,
        @Nullable String pool,
        @Nullable String claimedFrom) {

    /** {@code hold} is null if the machine had failed. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Obstacle(@Nullable String hold, Instant since, ErrorStatus error) {}

    public boolean hasWarning(String kind) {
        return warnings.stream().anyMatch(warning -> warning.kind().equals(kind));
    }

    /** What happens next, when at the latest it should, and which service does it. */
    public record Next(Step.Action action, Instant at, Writer service) {}

    /** One page of a list. {@code next} is the cursor of the following page. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Page(
            List<MachineStatus> machines, @Nullable String next) {}
}
