package io.muster.core.wishes;

import io.muster.core.api.Problem;
import io.muster.core.event.Event;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.core.spec.Choices;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Volume;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Refuses a spec that a name's kept volumes could not follow. */
final class KeptVolumeRules {

    private KeptVolumeRules() {}

    static void check(Journal journal, String fleet, MachineSpec spec) {
        Machine machine = journal.expected().machine();
        if (machine == null) {
            return;
        }
        for (KeptVolume volume : machine.volumes()) {
            String name = "Kept volume `" + machine.name() + "/" + volume.name() + "`";
            if (!volume.fleet().equals(fleet) || !volume.account().equals(spec.account())) {
                throw Problem.Kind.CONFLICT.exception(
                        name + " holds that name for fleet `" + volume.fleet() + "` in account " + volume.account()
                                + ". Use another name, or destroy the volume with `muster volumes destroy` first.");
            }
            spec.keptVolume(volume.name())
                    .filter(any -> !volume.condemned())
                    .flatMap(wanted -> misfit(volume, wanted, spec.choices()))
                    .ifPresent(why -> {
                        throw Problem.Kind.CONFLICT.exception(name + " " + why + ".");
                    });
        }
        if (mayBeMakingOne(journal)
                .anyMatch(order ->
                        !order.fleet().equals(fleet) || !order.spec().account().equals(spec.account()))) {
            throw Problem.Kind.CONFLICT.exception(
                    "Machine `" + machine.name()
                            + "` may be getting a kept volume, which could not follow it to another account or fleet. Destroy it, and wait for that, first.");
        }
    }

    /** The orders, as read from the log and as written since, for which a provisioner may have started a volume unseen. */
    private static Stream<Order> mayBeMakingOne(Journal journal) {
        List<Machine> states =
                new ArrayList<>(Stream.ofNullable(journal.machine()).toList());
        Journal later = journal;
        for (Event own : journal.unread()) {
            later = later.read(own, journal.version());
            Optional.ofNullable(later.machine()).ifPresent(states::add);
        }
        return states.stream()
                .map(Machine::latestOrder)
                .filter(order -> !order.ends() && !order.spec().keptVolumes().isEmpty());
    }

    private static Optional<String> misfit(KeptVolume volume, Volume wanted, Choices choices) {
        if (wanted.sizeGb() < volume.sizeGb()) {
            return Optional.of("has " + volume.sizeGb() + " GB, and cannot shrink");
        }
        if (wanted.type() != null && !wanted.type().equals(volume.type())) {
            return Optional.of(
                    "was made with " + (volume.type() == null ? "no `type`" : "type " + Texts.quoted(volume.type()))
                            + ", which cannot change");
        }
        if (!choices.zones().isEmpty()
                && (volume.zone() == null || !choices.zones().contains(volume.zone()))) {
            return Optional.of("is in " + (volume.zone() == null ? "no zone" : "zone " + volume.zone())
                    + ", so its machine must be there too");
        }
        return Optional.empty();
    }
}
