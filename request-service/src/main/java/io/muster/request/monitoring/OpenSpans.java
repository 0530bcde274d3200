package io.muster.request.monitoring;

import io.muster.core.event.Decision;
import io.muster.core.event.Event;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.spec.PowerAction;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * When a machine's open spans began, which the fold does not keep. The root span leads from a request until the machine is
 * at rest, and is named after that request. Each step is a span within it.
 */
record OpenSpans(Instant rootBegan, Instant stepBegan) {
    static final String PROVISION = "provision";

    private record Goal(String uid, String name) {
        static @Nullable Goal of(@Nullable Machine machine) {
            return machine == null || machine.phase().isAtRest()
                    ? null
                    : new Goal(machine.order().uid(), nameFor(machine));
        }

        private static String nameFor(Machine machine) {
            if (machine.order().ends()) {
                return machine.order().destroy() ? "destroy" : "forget";
            }
            Attempt attempt = machine.attempt();
            PowerAction action = attempt == null ? null : attempt.power().pending();
            return action != null ? action.id() : machine.isIn(Stage.ADJUSTING::equals) ? "adjust" : PROVISION;
        }
    }

    static OpenSpans from(Instant start) {
        return new OpenSpans(start, start);
    }

    /** The spans that are open after the event. {@code ended} is given each one that the event has ended. */
    OpenSpans after(@Nullable Machine before, Machine after, Event event, Consumer<EndedSpan> ended) {
        Goal goal = Goal.of(before);
        boolean goesOn = Objects.equals(goal, Goal.of(after));
        OpenSpans next = goesOn ? this : from(event.at());
        if (before != null && goal != null) {
            Machine subject = after.order().uid().equals(goal.uid()) ? after : before;
            String id = goal.uid() + "/" + goal.name() + "/" + rootBegan.toEpochMilli();
            Step.Action step = Step.of(before).action();
            if (!goesOn || step != Step.of(after).action() || event.fact() instanceof Report.ProvisionFailed) {
                ended.accept(new EndedSpan(
                        id, false, step.id(), subject, stepBegan, event.at(), about(event), errorOf(event)));
                next = new OpenSpans(next.rootBegan, event.at());
            }
            if (!goesOn) {
                Phase end = before.order().forget() == null ? Phase.DESTROYED : Phase.FORGOTTEN;
                Phase outcome = after.order().uid().equals(goal.uid()) ? after.phase() : end;
                Trouble trouble = outcome == Phase.FAILED ? after.shownTrouble() : null;
                String error =
                        trouble == null ? null : trouble.failure().error().message();
                ended.accept(new EndedSpan(
                        id,
                        true,
                        goal.name(),
                        subject,
                        rootBegan,
                        event.at(),
                        Map.of("muster.phase", outcome.id()),
                        error));
            }
        }
        return next;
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
