package io.muster.core.lifecycle;

import io.muster.core.text.Named;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a machine needs next. Provisioners do it and status shows it, so the two cannot disagree.
 *
 * @param at the earliest time for it
 */
public record Step(Action action, Instant at) {

    public enum Action implements Named {
        NONE,
        CLASSIFY,
        START,
        /** Wait in a hold until its probe succeeds. */
        PROBE,
        CREATE,
        /** Find out whether a create that got no answer made an instance. */
        SETTLE,
        AWAIT_INSTANCE,
        OBSERVE,
        DELETE,
        /** Record that a machine with nothing left in the cloud is destroyed. */
        FINISH_DESTROY,
        /** Mark an instance that exists already. */
        ADOPT,
        /** Stop, start or reboot the instance. */
        POWER,
        /** Change the instance's security groups or volumes. */
        ADJUST,
        /** Take Muster's marks off the instance. */
        RELEASE,
        FINISH_FORGET
    }

    public static Step of(Machine machine) {
        Attempt attempt = machine.attempt();
        if (attempt == null) {
            return withoutAttempt(machine);
        }
        return switch (attempt.stage()) {
            case OPENED -> new Step(Action.CREATE, attempt.since());
            case UNKNOWN -> after(machine.snag(), Action.SETTLE, attempt.since());
            case BUILDING, UPDATING, CHECKING -> after(machine.trouble(), Action.AWAIT_INSTANCE, attempt.since());
            case ADOPTING -> after(machine.trouble(), Action.ADOPT, attempt.since());
            case POWERING -> after(machine.trouble(), Action.POWER, attempt.since());
            case ADJUSTING -> after(machine.trouble(), Action.ADJUST, attempt.since());
            case RELEASING -> after(machine.snag(), Action.RELEASE, attempt.since());
            case RUNNING, LOST ->
                machine.undecided().stream()
                        .map(trouble -> new Step(Action.CLASSIFY, trouble.at()))
                        .findFirst()
                        .orElseGet(() -> new Step(Action.OBSERVE, attempt.since()));
            case REBUILDING, CONDEMNED -> after(machine.snag(), Action.DELETE, attempt.since());
        };
    }

    private static Step withoutAttempt(Machine machine) {
        Trouble setback = machine.setback();
        if (setback != null && setback.verdict() == null) {
            return new Step(Action.CLASSIFY, setback.at());
        }
        if (machine.phase().isAtRest()) {
            return new Step(Action.NONE, machine.since());
        }
        if (machine.order().ends()) {
            return new Step(machine.order().destroy() ? Action.FINISH_DESTROY : Action.FINISH_FORGET, machine.since());
        }
        return after(setback, machine.phase() == Phase.SUSPENDED ? Action.PROBE : Action.START, machine.since());
    }

    /** Empty unless the volume {@link KeptVolume#needsUpkeep needs upkeep}. */
    public static Optional<Step> of(KeptVolume volume) {
        return Optional.of(volume)
                .filter(KeptVolume::needsUpkeep)
                .map(any ->
                        after(volume.trouble(), volume.id() == null ? Action.SETTLE : Action.DELETE, volume.since()));
    }

    private static Step after(@Nullable Trouble trouble, Action action, Instant otherwise) {
        if (trouble == null) {
            return new Step(action, otherwise);
        }
        if (trouble.verdict() instanceof Verdict.Retry retry) {
            return new Step(action, retry.at());
        }
        if (trouble.verdict() instanceof Verdict.Suspend suspend) {
            return new Step(action, suspend.probeAfter(suspend.since()));
        }
        return new Step(Action.CLASSIFY, trouble.at());
    }
}
