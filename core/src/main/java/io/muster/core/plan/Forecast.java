package io.muster.core.plan;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.Plan;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.Placement;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one machine is expected to fare. */
record Forecast(
        Plan.Action action,
        Placement placement,
        @Nullable String imageId,
        @Nullable ErrorStatus error,
        @Nullable String hold,
        List<Warning> warnings) {

    static Forecast of(Plan.Action action, Placement placement, @Nullable String imageId) {
        return new Forecast(action, placement, imageId, null, null, List.of());
    }

    static Forecast stopped(Plan.Action action, Placement placement, ErrorStatus error) {
        return new Forecast(action, placement, null, error, null, List.of());
    }

    /** Like a machine that has this trouble, which must have its verdict. */
    static Forecast like(Trouble trouble, Placement placement) {
        Verdict verdict = requireNonNull(trouble.verdict());
        return new Forecast(
                verdict instanceof Verdict.Abandon ? Plan.Action.FAIL : Plan.Action.WAIT,
                placement,
                null,
                ErrorStatus.of(trouble),
                verdict instanceof Verdict.Suspend suspend ? suspend.hold().id() : null,
                List.of());
    }

    Forecast warned(Collection<Warning> more) {
        return new Forecast(
                action,
                placement,
                imageId,
                error,
                hold,
                Stream.concat(warnings.stream(), more.stream()).distinct().toList());
    }
}
