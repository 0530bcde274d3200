package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.event.Decision;
import io.muster.core.event.Event;
import io.muster.core.event.Fact;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One event of a machine, in words.
 *
 * @param phase the machine's phase after it
 * @param error on a decision or a hold, the error that it answers
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record HistoryEntry(
        long version,
        Instant at,
        String uid,
        String type,
        Writer writer,
        @Nullable String actor,
        Phase phase,
        int attempt,
        String summary,
        @Nullable ErrorStatus error) {

    public HistoryEntry {
        // By then the name may be a successor's. Release 0.1.0 stored that one's phase.
        phase = type.equals(Report.MachineDestroyed.class.getSimpleName())
                ? Phase.DESTROYED
                : type.equals(Report.MachineForgotten.class.getSimpleName()) ? Phase.FORGOTTEN : phase;
    }

    /** One page of a history, oldest first. {@code next} is the cursor of the following page. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Page(
            String name,
            List<HistoryEntry> events,
            @Nullable String next) {}

    public static HistoryEntry of(Event event, long version, Machine after) {
        return new HistoryEntry(
                version,
                event.at(),
                event.uid(),
                event.type(),
                event.writer(),
                event.fact() instanceof Wish wish ? wish.cause().actor() : null,
                after.phase(),
                after.attempts(),
                Summaries.of(event, after),
                error(event.fact(), after));
    }

    private static @Nullable ErrorStatus error(Fact fact, Machine after) {
        if (fact instanceof Report.ProvisionHeld held) {
            return ErrorStatus.of(held.failure().error(), held.diagnosis());
        }
        if (!(fact instanceof Decision decision)) {
            return null;
        }
        return Stream.concat(
                        Stream.of(after.setback(), after.snag()),
                        after.volumes().stream().map(KeptVolume::trouble))
                .filter(Objects::nonNull)
                .filter(trouble -> trouble.id() == decision.failure())
                .findFirst()
                .map(answered -> ErrorStatus.of(answered.failure().error(), decision.diagnosis()))
                .orElse(null);
    }
}
