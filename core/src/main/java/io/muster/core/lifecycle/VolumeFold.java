package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Decision;
import io.muster.core.event.Fact;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Volume;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The part of {@link Fold} for kept volumes. They belong to the name, so their events count under any uid, and in any phase. */
record VolumeFold(Draft machine) {

    /** Whether the fact is one that a machine which is over can still take. */
    static boolean concerns(Fact fact) {
        return fact instanceof Report.VolumeObserved
                || fact instanceof Report.VolumeFailed
                || fact instanceof Report.VolumeGone
                || fact instanceof Wish.VolumeDestroyRequested;
    }

    boolean start(Report.VolumeStarted started) {
        Attempt attempt = requireNonNull(machine.attempt);
        MachineSpec spec = machine.order.spec();
        Volume volume = started.volume();
        String name = requireNonNull(volume.name());
        if (!machine.isIn(Stage.BUILDING, Stage.ADJUSTING)
                || !Adjustment.keptVolumes(attempt, spec).contains(volume)
                || KeptVolume.usable(machine.volumes, name).isPresent()) {
            return false;
        }
        KeptVolume opened = new KeptVolume(
                name,
                started.token(),
                machine.order.fleet(),
                spec.account(),
                attempt.launch().identity(),
                attempt.patience(),
                started.zone(),
                volume.type(),
                volume.sizeGb(),
                null,
                machine.now,
                false,
                null);
        machine.volumes =
                Stream.concat(machine.volumes.stream(), Stream.of(opened)).toList();
        return true;
    }

    boolean observe(Report.VolumeObserved observed) {
        return change(volume -> volume.token().equals(observed.token()), volume -> {
            Attempt attempt = machine.attempt;
            if (attempt != null && attempt.token().equals(observed.attachedTo()) && !volume.condemned()) {
                machine.attempt = attempt.attaching(volume.name(), true);
            }
            return volume.observed(observed.id(), observed.sizeGb());
        });
    }

    boolean fail(String token, Trouble trouble) {
        return change(
                volume -> volume.token().equals(token) && volume.needsUpkeep(), volume -> volume.troubled(trouble));
    }

    boolean answer(Decision decision, Verdict verdict) {
        return change(
                volume -> volume.trouble() != null && DecisionFold.answers(decision, volume.trouble()), volume -> {
                    Trouble trouble = requireNonNull(volume.trouble());
                    machine.budget = machine.budget.after(trouble, verdict);
                    return volume.troubled(trouble.answered(verdict));
                });
    }

    boolean remove(String token) {
        return drop(volume -> volume.token().equals(token) && volume.needsUpkeep());
    }

    void condemn(String name) {
        change(volume -> volume.name().equals(name), volume -> volume.condemnedAt(machine.now));
        if (machine.attempt != null) {
            machine.attempt = machine.attempt.attaching(name, false);
        }
    }

    /** Those that are attached to an instance which is handed back go with it. */
    void release(Attempt attempt) {
        drop(volume -> !volume.condemned() && attempt.attached().contains(volume.name()));
    }

    private boolean change(Predicate<KeptVolume> meant, UnaryOperator<KeptVolume> change) {
        boolean any = machine.volumes.stream().anyMatch(meant);
        machine.volumes = machine.volumes.stream()
                .map(volume -> meant.test(volume) ? change.apply(volume) : volume)
                .toList();
        return any;
    }

    private boolean drop(Predicate<KeptVolume> meant) {
        boolean any = machine.volumes.stream().anyMatch(meant);
        machine.volumes = machine.volumes.stream().filter(meant.negate()).toList();
        return any;
    }
}
