package io.muster.core.api;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Hold;
import io.muster.core.event.Instance;
import io.muster.core.event.Membership;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Obstacle;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows a machine as users see it. */
public final class Statuses {
    public static final Duration OVERDUE_AFTER = Duration.ofMinutes(1);

    private Statuses() {}

    /** Empty if the name has never been asked for. {@code now} sets the next probe's time, and what is overdue. */
    public static Optional<MachineStatus> of(Journal journal, Instant now) {
        return Optional.ofNullable(journal.machine()).map(machine -> of(journal, machine, now));
    }

    private static MachineStatus of(Journal journal, Machine machine, Instant now) {
        Order order = machine.order();
        Attempt attempt = machine.attempt();
        Instance instance = attempt == null || machine.phase() == Phase.FAILED ? null : attempt.instance();
        Placement placement = placement(machine);
        Trouble trouble = machine.shownTrouble();
        Verdict verdict = trouble == null ? null : trouble.verdict();
        MachineStatus.Next next = journal.frozen() == null ? next(machine, now) : null;
        return new MachineStatus(
                machine.name(),
                order.fleet(),
                order.uid(),
                order.revision(),
                journal.version(),
                machine.account(),
                machine.activeSpec().cloud(),
                machine.phase(),
                machine.since(),
                machine.attempts(),
                placement.zone(),
                placement.size(),
                placement.network(),
                attempt != null && attempt.launch().imageId() != null
                        ? attempt.launch().imageId()
                        : order.spec().build().image(),
                instance == null ? null : instance.id(),
                instance == null ? null : instance.state(),
                instance == null ? null : instance.privateAddress(),
                instance == null ? null : instance.publicAddress(),
                order.spec().labels(),
                Warnings.of(journal, machine, next, now),
                ErrorStatus.of(trouble),
                verdict instanceof Verdict.Suspend suspend ? suspend.hold().id() : null,
                next,
                order.spec().protect(),
                obstacle(machine),
                machine.ready(),
                order.expiresAt(),
                instance == null ? null : instance.hostname(),
                instance == null ? List.of() : instance.allAddresses(),
                machine.volumes().stream()
                        .map(volume -> VolumeStatus.of(machine, volume))
                        .toList(),
                order.pool().orElse(null),
                Optional.ofNullable(order.member())
                        .filter(Membership::isClaimed)
                        .map(Membership::pool)
                        .orElse(null));
    }

    private static MachineStatus.@Nullable Obstacle obstacle(Machine machine) {
        Obstacle obstacle = machine.obstacle();
        if (obstacle == null || obstacle.isPassedBy(machine.attempt())) {
            return null;
        }
        Hold hold = obstacle.hold();

        return new MachineStatus.Obstacle(
                hold == null ? null : hold.id(), obstacle.since(), requireNonNull(ErrorStatus.of(obstacle.trouble())));
    }

    private static Placement placement(Machine machine) {
        Attempt attempt = machine.attempt();
        Trouble setback = machine.setback();
        if (attempt != null) {
            return attempt.placement();
        }
        return setback == null || setback.verdict() instanceof Verdict.Retry
                ? machine.candidates().get(0)
                : setback.failure().placement();
    }

    private static MachineStatus.@Nullable Next next(Machine machine, Instant now) {
        Step step = Step.of(machine);
        if (step.action() == Step.Action.NONE || step.action() == Step.Action.OBSERVE) {
            return null;
        }
        Writer service = step.action() == Step.Action.CLASSIFY ? Writer.CLASSIFIER_SERVICE : Writer.PROVISIONER_SERVICE;
        return new MachineStatus.Next(step.action(), dueAt(machine, step, now), service);
    }

    private static Instant dueAt(Machine machine, Step step, Instant now) {
        Attempt attempt = machine.attempt();
        Trouble trouble = attempt == null
                        || attempt.stage().isChanging()
                        || attempt.stage() == Stage.BUILDING
                        || attempt.stage() == Stage.ADOPTING
                ? machine.trouble()
                : machine.snag();
        if (trouble != null && trouble.verdict() instanceof Verdict.Suspend suspend) {
            return suspend.probeAfter(now);
        }
        if (attempt == null || (trouble != null && step.at().isAfter(now))) {
            return step.at();
        }
        Instant deadline = switch (step.action()) {
            case SETTLE -> attempt.settledAt();
            case AWAIT_INSTANCE, ADJUST -> attempt.buildDeadline();
            // The phase begins anew when the cloud takes a start that has waited in a hold.
            case POWER ->
                Collections.max(List.of(attempt.since(), machine.since()))
                        .plus(attempt.patience().buildTimeout());
            case DELETE -> attempt.deleteDeadline();
            default -> step.at();
        };
        return deadline.isAfter(step.at()) ? deadline : step.at();
    }
}
