package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.provisioner.cloud.Sighting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Keeps a provisioned machine's status true, and its labels set. It never deletes or rebuilds. */
final class Watching {
    private static final String BEING_SET = Warning.LABELS_BEING_SET.message();

    private final Bench bench;
    private final LostInstances lost;

    Watching(Bench bench, LostInstances lost) {
        this.lost = lost;
        this.bench = bench;
    }

    void advance(Tracked machine) {
        Look look = machine.notes().look;
        Attempt attempt = machine.attempt();
        // After a failure the labels are tried again with each round of observing.
        boolean relabel =
                (!attempt.labels().equals(machine.machine.order().spec().labels())
                                || warnings(attempt).containsKey(Warning.NOT_UPDATED))
                        && !bench.now().isBefore(machine.notes().nextUpdate);
        if (look == null && !relabel) {
            lost.lookAtSpared(machine);
            return;
        }
        if (!bench.upkeep.enter(machine)) {
            return;
        }
        if (look == null) {
            relabel(machine);
            return;
        }
        machine.dropLook();
        Optional<Sighting> listed = look.of(attempt);
        if (look.error() != null) {
            unobserved(machine, look.error());
        } else if (listed.filter(Sighting::exists).isPresent()) {
            judge(machine, listed.get(), look);
        } else if (listed.isPresent() && listed.get().condition() == Sighting.Condition.GONE) {
            lost.lose(machine, new Trace(listed, null));
        } else {
            bench.callAbout(
                    machine,
                    Operation.OBSERVE,
                    Trace::of,
                    trace -> trace.existing()
                            .ifPresentOrElse(
                                    sighting -> judge(machine, sighting, look), () -> lost.lose(machine, trace)),
                    failure -> unobserved(machine, failure.error()));
        }
        if (relabel || !machine.machine.spared().isEmpty()) {
            bench.wake(machine);
        }
    }

    static Optional<Warning> notRunning(Bench bench, Tracked machine, Sighting sighting) {
        if (sighting.condition() == Sighting.Condition.RUNNING) {
            return Optional.empty();
        }
        String reason = sighting.fault() == null
                ? "."
                : ": " + bench.withoutSecrets(machine, sighting.fault()).message();
        return Optional.of(new Warning(
                Warning.NOT_RUNNING,
                "The cloud reports the instance as " + sighting.instance().state() + reason));
    }

    /** A cloud that cannot reach the instance says nothing about it, so its addresses stay as they were. */
    static Instance instance(Attempt attempt, Sighting sighting) {
        Instance known = requireNonNull(attempt.instance());
        return sighting.condition() == Sighting.Condition.UNREACHABLE ? known : sighting.instanceKeeping(known);
    }

    private void judge(Tracked machine, Sighting sighting, Look look) {

        Attempt attempt = machine.attempt();
        Map<String, String> warnings = warnings(attempt);
        warnings.remove(Warning.UNOBSERVED);
        warnings.remove(Warning.NOT_RUNNING);
        notRunning(bench, machine, sighting).ifPresent(warning -> warnings.put(warning.kind(), warning.message()));
        if (Boolean.TRUE.equals(look.hasImage())) {
            warnings.remove(Warning.IMAGE_GONE);
        } else if (look.hasImage() != null) {
            warnings.put(
                    Warning.IMAGE_GONE,
                    "Image " + attempt.launch().imageId()
                            + " no longer exists. The instance is not affected, but a rebuild needs another image.");
        }

        reportIfChanged(machine, instance(attempt, sighting), warnings, attempt.labels());
    }

    private void unobserved(Tracked machine, CloudError error) {
        Map<String, String> warnings = warnings(machine.attempt());
        // The first reason stays, since messages that differ only in a request id would each be logged.
        warnings.putIfAbsent(Warning.UNOBSERVED, "The instance cannot be observed: " + error.message());
        reportIfChanged(machine, warnings, machine.attempt().labels());
    }

    private void relabel(Tracked machine) {
        Map<String, String> before = machine.attempt().labels();
        Map<String, String> after = machine.machine.order().spec().labels();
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
        bench.callAbout(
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
                    machine.notes().nextUpdate =
                            bench.now().plus(bench.account().observeInterval());
                    warnings.replace(
                            Warning.NOT_UPDATED,
                            BEING_SET,
                            "The labels could not be set, and are tried again: "
                                    + failure.error().message());
                    reportIfChanged(machine, warnings, before);
                });
    }

    private void reportIfChanged(Tracked machine, Map<String, String> warnings, Map<String, String> labels) {
        reportIfChanged(machine, requireNonNull(machine.attempt().instance()), warnings, labels);
    }

    private void reportIfChanged(
            Tracked machine, Instance instance, Map<String, String> warnings, Map<String, String> labels) {
        Attempt attempt = machine.attempt();
        if (!instance.equals(attempt.instance())
                || !warnings.equals(warnings(attempt))
                || !labels.equals(attempt.labels())) {
            List<Warning> all = warnings.entrySet().stream()
                    .map(each -> new Warning(each.getKey(), each.getValue()))
                    .toList();
            bench.report(machine, new Report.DriftObserved(attempt.token(), instance, all, labels));
        }
    }

    private static Map<String, String> warnings(Attempt attempt) {
        Map<String, String> byKind = new TreeMap<>();
        attempt.warnings().forEach(warning -> byKind.put(warning.kind(), warning.message()));
        return byKind;
    }
}
