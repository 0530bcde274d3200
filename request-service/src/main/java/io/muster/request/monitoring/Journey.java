package io.muster.request.monitoring;

import io.muster.core.event.Decision;
import io.muster.core.event.Event;
import io.muster.core.event.Hold;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The times that the fold forgets. A journey leads from a request to rest, and is either a provision or a destroy.
 *
 * @param lastHold kept while the machine leaves the hold to probe it, so that probing does not make a hold young again
 */
record Journey(
        Instant began,
        Instant stepBegan,
        @Nullable String lastHold,
        @Nullable Instant heldSince) {

    private record Goal(String uid, boolean destroy) {
        static @Nullable Goal of(@Nullable Machine machine) {
            return machine == null || machine.phase().isAtRest()
                    ? null
                    : new Goal(machine.order().uid(), machine.order().destroy());
        }

        String name() {
            return destroy ? "destroy" : "provision";
        }
    }

    static Journey from(Instant start) {
        return new Journey(start, start, null, null);
    }

    static Optional<Hold> holdOf(Machine machine) {
        Trouble trouble = machine.shownTrouble();
        return trouble != null && trouble.verdict() instanceof Verdict.Suspend suspend
                ? Optional.of(suspend.hold())
                : Optional.empty();
    }

    /** How it stands after the event. {@code ended} is told of each leg that the event has ended. */
    Journey after(@Nullable Machine before, Machine after, Event event, Consumer<Leg> ended) {
        Goal goal = Goal.of(before);
        boolean goesOn = Objects.equals(goal, Goal.of(after));
        Journey next = goesOn ? this : from(event.at());
        if (before != null && goal != null) {
            Machine subject = after.order().uid().equals(goal.uid()) ? after : before;
            String id = goal.uid() + "/" + goal.name() + "/" + began.toEpochMilli();
            Step.Action step = Step.of(before).action();
            if (!goesOn || step != Step.of(after).action() || event.fact() instanceof Report.ProvisionFailed) {
                ended.accept(
                        new Leg(id, false, step.id(), subject, stepBegan, event.at(), about(event), errorOf(event)));
                next = new Journey(next.began, event.at(), next.lastHold, next.heldSince);
            }
            if (!goesOn) {
                Phase outcome = after.order().uid().equals(goal.uid()) ? after.phase() : Phase.DESTROYED;
                Trouble trouble = outcome == Phase.FAILED ? after.shownTrouble() : null;
                String error =
                        trouble == null ? null : trouble.failure().error().message();
                ended.accept(new Leg(
                        id,
                        true,
                        goal.name(),
                        subject,
                        began,
                        event.at(),
                        Map.of("muster.phase", outcome.id()),
                        error));
            }
        }
        return next.heldIn(after, event.at());
    }

    private Journey heldIn(Machine machine, Instant now) {
        String hold = holdOf(machine).map(Hold::id).orElse(null);
        if (hold == null) {
            return machine.phase().isAtRest() ? new Journey(began, stepBegan, null, null) : this;
        }
        return hold.equals(lastHold) ? this : new Journey(began, stepBegan, hold, now);
    }

    private static Map<String, String> about(Event event) {
        Map<String, String> attributes = new HashMap<>(Map.of(
                "muster.event", event.type(), "muster.writer", event.writer().id()));
        if (event.fact() instanceof Decision decision) {
            attributes.put("muster.category", decision.diagnosis().category().id());
            attributes.put("muster.rule", decision.diagnosis().rule());
        } else if (event.fact() instanceof Report.ProvisionFailed failed
                && failed.failure().error().requestId() != null) {
            attributes.put("muster.cloud_request_id", failed.failure().error().requestId());
        }
        return attributes;
    }

    private static @Nullable String errorOf(Event event) {
        return event.fact() instanceof Report.ProvisionFailed failed
                ? failed.failure().error().message()
                : null;
    }
}
