package io.muster.core.plan;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.Plan;
import io.muster.core.event.Traits;
import io.muster.core.lifecycle.Adjustment;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an apply would do to one name's data volumes. Those that it would leave as they are go unmentioned. */
final class VolumeFates {

    private VolumeFates() {}

    static List<Plan.VolumeFate> of(Change change) {
        Machine after = change.after();
        if (after == null) {
            return List.of();
        }
        Optional<Attempt> outgoing = change.attempt().filter(any -> change.kind() == Change.Kind.NEW);
        Optional<Attempt> staying = change.attempt().filter(any -> outgoing.isEmpty());
        List<Plan.VolumeFate> fates = new ArrayList<>();
        outgoing.filter(any ->
                        Warrant.forAttemptOf(after).filter(Warrant::coversData).isPresent())
                .ifPresent(attempt -> fates.addAll(deletedWith(attempt, requireNonNull(change.before()))));
        if (after.isIn(Stage.ADJUSTING::equals)) {
            fates.addAll(grown(Adjustment.of(after)));
        }
        MachineSpec spec = change.spec();
        for (Volume wanted : spec.keptVolumes()) {
            Optional<KeptVolume> kept = after.keptVolume(wanted.name());
            if (kept.isEmpty()) {
                fates.add(fate(wanted, Plan.Fate.CREATED));
            } else if (kept.get().sizeGb() < wanted.sizeGb()) {
                fates.add(fate(wanted, Plan.Fate.GROWN));
            } else if (staying.filter(attempt -> attempt.attached().contains(wanted.name()))
                    .isEmpty()) {
                fates.add(fate(wanted, Plan.Fate.ATTACHED));
            }
        }
        if (outgoing.isPresent()) {
            kept(after)
                    .filter(fate -> spec.keptVolume(requireNonNull(fate.name())).isEmpty())
                    .forEachOrdered(fates::add);
        }
        return fates;
    }

    static List<Plan.VolumeFate> ifDestroyed(Machine machine) {
        return Stream.concat(
                        Stream.ofNullable(machine.attempt()).flatMap(attempt -> deletedWith(attempt, machine).stream()),
                        kept(machine))
                .toList();
    }

    private static List<Plan.VolumeFate> deletedWith(Attempt attempt, Machine machine) {
        Traits traits = attempt.traits();
        if (traits == null) {
            return machine.activeSpec().build().volumes().stream()
                    .map(volume -> fate(volume, Plan.Fate.DELETED))
                    .toList();
        }
        return traits.disks().stream()
                .filter(disk -> !disk.root())
                .map(disk -> new Plan.VolumeFate(
                        disk.id(), disk.sizeGb(), disk.goesWithInstance() ? Plan.Fate.DELETED : Plan.Fate.KEPT))
                .toList();
    }

    private static List<Plan.VolumeFate> grown(Adjustment adjustment) {
        List<Volume> from = adjustment.from().build().volumes();
        List<Volume> to = adjustment.to().build().volumes();
        return IntStream.range(0, to.size())
                .filter(i -> to.get(i).sizeGb() > from.get(i).sizeGb())
                .mapToObj(i -> fate(to.get(i), Plan.Fate.GROWN))
                .toList();
    }

    private static Stream<Plan.VolumeFate> kept(Machine machine) {
        return machine.volumes().stream()
                .filter(volume -> !volume.condemned())
                .map(volume -> new Plan.VolumeFate(volume.name(), volume.sizeGb(), Plan.Fate.KEPT));
    }

    private static Plan.VolumeFate fate(Volume volume, Plan.Fate fate) {
        return new Plan.VolumeFate(volume.name(), volume.sizeGb(), fate);
    }
}
