package io.muster.core.api;

import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Readiness;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Trouble;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The warnings of a machine's status: those that a provisioner has observed, and those that follow from the log. */
public final class Warnings {
    private Warnings() {}

    static List<Warning> of(Journal journal, Machine machine, MachineStatus.@Nullable Next next, Instant now) {
        List<Warning> warnings = new ArrayList<>();
        Attempt attempt = machine.attempt();
        Trouble trouble = machine.trouble();
        if (attempt != null && attempt.stage().isInService()) {
            Optional<Warning> failedChange = failedChange(machine);
            attempt.warnings().stream()
                    .filter(warning -> failedChange.isEmpty() || !warning.kind().equals(Warning.NOT_UPDATED))
                    .forEachOrdered(warnings::add);
            failedChange.ifPresent(warnings::add);
            notReady(machine, attempt).ifPresent(warnings::add);
            List<String> outdated = machine.outdatedKeys();
            if (attempt.stage() == Stage.RUNNING && !outdated.isEmpty()) {
                warnings.add(new Warning(
                        Warning.OUTDATED,
                        "The instance is kept, though the spec now has another " + String.join(", ", outdated) + "."));
            }
        }
        if (attempt != null && attempt.stage() == Stage.LOST) {
            warnings.addAll(leftovers(attempt, "Nothing of it is deleted until a retry, a changed spec or a destroy."));
        }
        for (Attempt spared : machine.spared()) {
            warnings.addAll(leftovers(spared, "It was kept because of `protect`. A destroy or a replace deletes it."));
        }
        warnings.addAll(passedOver(machine));
        if (machine.phase() == Phase.SKIPPED && trouble != null) {
            warnings.add(new Warning(Warning.SKIPPED, trouble.failure().error().message()));
        }
        if (next != null && now.isAfter(next.at().plus(Statuses.OVERDUE_AFTER))) {
            warnings.add(overdue(next, trouble));
        }
        if (journal.frozen() != null) {
            warnings.add(new Warning(
                    Warning.FROZEN,
                    "This release cannot read or apply the machine's event " + journal.frozen()
                            + ", so the machine is left alone. It goes on once Muster is upgraded."));
        }
        return warnings;
    }

    /** The warning of a provisioned machine whose change in place has failed, or waits in a hold. */
    public static Optional<Warning> failedChange(Machine machine) {
        return Optional.ofNullable(machine.shownTrouble())
                .filter(any -> machine.phase().hasSettledInstance() && machine.isIn(Stage::isInService))
                .map(trouble -> new Warning(
                        Warning.NOT_UPDATED,
                        "The instance is kept, and the change has not been made: "
                                + trouble.failure().error().message()));
    }

    /** Not while it is still within its time to become ready. */
    private static Optional<Warning> notReady(Machine machine, Attempt attempt) {
        Readiness readiness = attempt.readiness();
        String why =
                Boolean.FALSE.equals(readiness.signal()) ? "It has been marked as not ready." : readiness.problem();
        return Optional.ofNullable(why)
                .filter(any -> Boolean.FALSE.equals(machine.ready()) && attempt.isOn())
                .map(text -> new Warning(Warning.NOT_READY, text));
    }

    /** Leaves out what the spec no longer lists, what has worked after all, and what the machine's error says already. */
    private static List<Warning> passedOver(Machine machine) {
        Attempt attempt = machine.attempt();
        Trouble shown = machine.shownTrouble();
        return machine.passedOver().stream()
                .filter(passed -> !machine.order().ends()
                        && machine.choices().placements().stream().anyMatch(passed.pattern()::includes))
                .filter(passed -> attempt == null
                        || !passed.pattern().includes(attempt.launch().placement()))
                .filter(passed ->
                        shown == null || !shown.failure().error().message().equals(passed.reason()))
                .map(passed -> new Warning(
                        Warning.PASSED_OVER,
                        "Passed over " + passed.pattern().describeAsPattern() + ": " + passed.reason()))
                .toList();
    }

    private static List<Warning> leftovers(Attempt lost, String outlook) {
        return lost.warnings().stream()
                .filter(warning -> warning.kind().equals(Warning.LEFTOVERS))
                .map(warning -> new Warning(Warning.LEFTOVERS, warning.message() + " " + outlook))
                .toList();
    }

    private static Warning overdue(MachineStatus.Next next, @Nullable Trouble trouble) {
        String about = next.action() == Step.Action.CLASSIFY && trouble != null
                ? " The cloud said: " + trouble.failure().error().message()
                : "";
        return new Warning(
                Warning.OVERDUE,
                "Step " + next.action().id() + " has waited for "
                        + next.service().id() + " since " + next.at() + "." + about);
    }
}
