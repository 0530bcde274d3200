package io.muster.provisioning.observing;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.machines.ListResult;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Keeps a provisioned machine's status true, and its labels set. It never deletes or rebuilds. */
public record WatchStep(
        InstantSource clock,
        Machines machines,
        Connection connection,
        Pace pace,
        CloudCalls calls,
        Reports reports,
        LostInstances lost) {
    private static final String BEING_SET = Warning.LABELS_BEING_SET.message();

    private static final class Notes {
        Instant nextUpdate = Instant.EPOCH;
    }

    public void advance(TrackedMachine machine) {
        ListResult result = machine.listResult();
        Attempt attempt = machine.attempt();
        // After a failure the labels are tried again with each round of observing.
        boolean relabel =
                (!attempt.labels().equals(machine.state().order().spec().labels())
                                || warnings(attempt).containsKey(Warning.NOT_UPDATED))
                        && !clock.instant().isBefore(notes(machine).nextUpdate);
        if (result == null && !relabel) {
            lost.lookAtSpared(machine);
            return;
        }
        if (!pace.upkeep().enter(machine)) {
            return;
        }
        if (result == null) {
            relabel(machine);
            return;
        }
        machine.dropListResult();
        Optional<Sighting> listed = result.of(attempt);
        if (result.error() != null) {
            unobserved(machine, result.error());
        } else if (listed.filter(Sighting::exists).isPresent()) {
            judge(machine, listed.get(), result);
        } else if (listed.isPresent() && listed.get().condition() == Sighting.Condition.GONE) {
            lost.lose(machine, new DirectRead(listed, null));
        } else {
            calls.callAbout(
                    machine,
                    Operation.OBSERVE,
                    DirectRead::of,
                    read -> read.existing()
                            .ifPresentOrElse(
                                    sighting -> judge(machine, sighting, result), () -> lost.lose(machine, read)),
                    failure -> unobserved(machine, failure.error()));
        }
        if (relabel || !machine.state().spared().isEmpty()) {
            machines.wake(machine);
        }
    }

    /** Empty if the instance runs, or is stopped, as it should be. */
    static Optional<Warning> wrongState(Reports reports, TrackedMachine machine, Sighting sighting) {
        boolean off = machine.attempt().power().off();
        if (sighting.condition() == (off ? Sighting.Condition.STOPPED : Sighting.Condition.RUNNING)) {
            return Optional.empty();
        }
        if (off) {
            return Optional.of(new Warning(
                    Warning.NOT_STOPPED,
                    "It was stopped, and the cloud now reports the instance as "
                            + sighting.instance().state() + "."));
        }
        String reason = sighting.fault() == null
                ? "."
                : ": " + reports.withoutSecrets(machine, sighting.fault()).message();
        return Optional.of(new Warning(
                Warning.NOT_RUNNING,
                "The cloud reports the instance as " + sighting.instance().state() + reason));
    }

    static Warning unobserved(CloudError error) {
        return new Warning(Warning.UNOBSERVED, "The instance cannot be observed: " + error.message());
    }

    /** A cloud that cannot reach the instance says nothing about it, so its addresses stay as they were. */
    public static Instance instance(Attempt attempt, Sighting sighting) {
        Instance known = requireNonNull(attempt.instance());
        return sighting.condition() == Sighting.Condition.UNREACHABLE ? known : sighting.instanceKeeping(known);
    }

    private void judge(TrackedMachine machine, Sighting sighting, ListResult result) {

        Attempt attempt = machine.attempt();
        Map<String, String> warnings = warnings(attempt);
        warnings.remove(Warning.UNOBSERVED);
        warnings.remove(Warning.NOT_RUNNING);
        warnings.remove(Warning.NOT_STOPPED);
        wrongState(reports, machine, sighting).ifPresent(warning -> warnings.put(warning.kind(), warning.message()));
        if (Boolean.TRUE.equals(result.hasImage())) {
            warnings.remove(Warning.IMAGE_GONE);
        } else if (result.hasImage() != null) {
            warnings.put(
                    Warning.IMAGE_GONE,
                    "Image " + attempt.launch().imageId()
                            + " no longer exists. The instance is not affected, but a rebuild needs another image.");
        }

        reportIfChanged(machine, instance(attempt, sighting), warnings, attempt.labels());
    }

    private void unobserved(TrackedMachine machine, CloudError error) {
        Map<String, String> warnings = warnings(machine.attempt());
        // The first reason stays, since messages that differ only in a request id would each be logged.
        warnings.putIfAbsent(Warning.UNOBSERVED, unobserved(error).message());
        reportIfChanged(machine, warnings, machine.attempt().labels());
    }

    private void relabel(TrackedMachine machine) {
        Map<String, String> before = machine.attempt().labels();
        Map<String, String> after = machine.state().order().spec().labels();
        Map<String, String> warnings = warnings(machine.attempt());
        // The log comes first. After a crash, and a spec that goes back to its old labels, nothing else would show a
        // change.
        if (warnings.putIfAbsent(Warning.NOT_UPDATED, BEING_SET) == null
                || !before.keySet().containsAll(after.keySet())) {
            Map<String, String> possible = new TreeMap<>(after);
            possible.putAll(before);
            reportIfChanged(machine, warnings, possible);
            return;
        }
        Map<String, String> everSet = new TreeMap<>(machine.attempt().firstLabels());
        everSet.putAll(before);
        calls.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> {
                    cloud.relabel(job, everSet, after);
                    return after;
                },
                set -> {
                    warnings.remove(Warning.NOT_UPDATED);
                    reportIfChanged(machine, warnings, set);
                },
                failure -> {
                    notes(machine).nextUpdate =
                            clock.instant().plus(connection.account().observeInterval());
                    warnings.replace(
                            Warning.NOT_UPDATED,
                            BEING_SET,
                            "The labels could not be set, and are tried again: "
                                    + failure.error().message());
                    reportIfChanged(machine, warnings, before);
                });
    }

    private void reportIfChanged(TrackedMachine machine, Map<String, String> warnings, Map<String, String> labels) {
        reportIfChanged(machine, requireNonNull(machine.attempt().instance()), warnings, labels);
    }

    private void reportIfChanged(
            TrackedMachine machine, Instance instance, Map<String, String> warnings, Map<String, String> labels) {
        Attempt attempt = machine.attempt();
        if (!instance.equals(attempt.instance())
                || !warnings.equals(warnings(attempt))
                || !labels.equals(attempt.labels())) {
            List<Warning> all = warnings.entrySet().stream()
                    .map(each -> new Warning(each.getKey(), each.getValue()))
                    .toList();
            reports.report(machine, new Report.DriftObserved(attempt.token(), instance, all, labels));
        }
    }

    private static Map<String, String> warnings(Attempt attempt) {
        Map<String, String> byKind = new TreeMap<>();
        attempt.warnings().forEach(warning -> byKind.put(warning.kind(), warning.message()));
        return byKind;
    }

    private static Notes notes(TrackedMachine machine) {
        return machine.notes(Notes.class, Notes::new);
    }
}
