package io.muster.core.api;

import io.muster.core.event.Instance;
import io.muster.core.event.Warning;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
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
                warnings(journal, machine, next, now),
                trouble == null || verdict == null
                        ? null
                        : ErrorStatus.of(trouble.failure().error(), verdict.diagnosis()),
                verdict instanceof Verdict.Suspend suspend ? suspend.hold().id() : null,
                next);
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
        Trouble trouble = attempt == null || attempt.stage() == Stage.BUILDING ? machine.trouble() : machine.snag();
        if (trouble != null && trouble.verdict() instanceof Verdict.Suspend suspend) {
            return suspend.probeAfter(now);
        }
        if (attempt == null || (trouble != null && step.at().isAfter(now))) {
            return step.at();
        }
        Instant deadline = switch (step.action()) {
            case SETTLE -> attempt.settledAt();
            case AWAIT_INSTANCE -> attempt.buildDeadline();
            case DELETE -> attempt.deleteDeadline();
            default -> step.at();
        };
        return deadline.isAfter(step.at()) ? deadline : step.at();
    }

    private static List<Warning> warnings(
            Journal journal, Machine machine, MachineStatus.@Nullable Next next, Instant now) {
        List<Warning> warnings = new ArrayList<>();
        Attempt attempt = machine.attempt();
        Trouble trouble = machine.trouble();
        if (attempt != null && attempt.stage() == Stage.RUNNING) {
            warnings.addAll(attempt.warnings());
            List<String> outdated = attempt.outdatedKeys(machine.order().spec());
            if (!outdated.isEmpty()) {
                warnings.add(new Warning(
                        Warning.OUTDATED,
                        "The instance is kept, though the spec now has another " + String.join(", ", outdated) + "."));
            }
        }
        if (machine.phase() == Phase.SKIPPED && trouble != null) {
            warnings.add(new Warning(Warning.SKIPPED, trouble.failure().error().message()));
        }
        if (next != null && now.isAfter(next.at().plus(OVERDUE_AFTER))) {
            String about = next.action() == Step.Action.CLASSIFY && trouble != null
                    ? " The cloud said: " + trouble.failure().error().message()
                    : "";
            warnings.add(new Warning(
                    Warning.OVERDUE,
                    "Step " + next.action().id() + " has waited for "
                            + next.service().id() + " since " + next.at() + "." + about));
        }
        if (journal.frozen() != null) {
            warnings.add(new Warning(
                    Warning.FROZEN,
                    "This release cannot read the machine's event " + journal.frozen()
                            + ", so the machine is left alone. Upgrade Muster, then rebuild each service's database."));
        }
        return warnings;
    }
}
