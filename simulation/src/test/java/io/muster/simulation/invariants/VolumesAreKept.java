package io.muster.simulation.invariants;

import io.muster.core.api.MachineStatus;
import io.muster.core.event.Event;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Volume;
import io.muster.simulation.Installation;
import io.muster.simulation.clouds.Project;
import io.muster.simulation.clouds.Tenancy;
import io.muster.simulation.clouds.Volumes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A kept volume is made once, is given to one instance at a time, and is deleted only by {@code volumes destroy}. */
public final class VolumesAreKept extends Invariant {

    /** By machine and volume, the tokens that there have been. */
    private final Map<List<String>, Set<String>> current = new HashMap<>();

    private final Set<String> destroyed = new HashSet<>();
    private final Set<String> handedBack = new HashSet<>();

    public VolumesAreKept(Installation muster) {
        super(muster);
        muster.log.onEvent((event, after) -> note(event, after.machine()));
        for (Tenancy account : muster.accounts) {
            Volumes volumes = account.project.volumes;
            volumes.onCreate = made -> live(account)
                    .filter(other -> !isExcused(account, made)
                            && nameOf(other).equals(nameOf(made))
                            && !destroyed.contains(made.madeFor.token()))
                    .forEach(other -> require(false, () -> made + " was made beside " + other));
            volumes.onDelete = volume -> require(
                    destroyed.contains(volume.madeFor.token()),
                    () -> "Muster deleted " + volume + ", and nobody had asked for that");
            volumes.onAttachCall = (volume, instanceId) -> volumes.holderOf(volume)
                    .filter(holder -> !holder.id.equals(instanceId) && !volume.attachedUnheard)
                    .ifPresent(holder -> require(
                            false, () -> volume + " is given to " + instanceId + " while " + holder + " has it"));
        }
    }

    /** For when all is at rest. The clouds hold what status lists, and each is with the instance that status names. */
    public void statusIsTrue() {
        List<String> listed = muster.log.machines().stream()
                .flatMap(machine -> muster.log.status(machine.name()).volumes().stream())
                .map(volume -> volume.id() + " " + volume.instanceId())
                .sorted()
                .toList();
        for (Tenancy account : muster.accounts) {
            live(account)
                    .forEach(volume -> require(
                            listed.stream().anyMatch(line -> line.startsWith(volume.id + " ")),
                            () -> volume + " is not among " + listed));
        }
        for (Machine machine : muster.log.machines()) {
            MachineStatus status = muster.log.status(machine.name());
            if (machine.phase().hasSettledInstance()
                    && status.error() == null
                    && machine.account().equals(machine.order().spec().account())) {
                Project project = muster.account(machine.account()).project;
                Volumes volumes = project.volumes;
                for (Volume wanted : machine.order().spec().keptVolumes()) {
                    boolean has = volumes.existing().stream()
                            .anyMatch(volume -> volume.madeFor.name().equals(wanted.name())
                                    && volume.sizeGb >= wanted.sizeGb()
                                    && volumes.holderOf(volume)
                                            .filter(holder -> holder.id.equals(status.instanceId()))
                                            .isPresent());
                    require(
                            has
                                    || machine.keptVolume(wanted.name()).isEmpty()
                                    || project.instance(status.instanceId())
                                            .filter(project::wasRemade)
                                            .isPresent(),
                            () -> "it lacks " + wanted + ": " + status);
                }
            }
        }
    }

    public void noneIsLeft() {
        for (Tenancy account : muster.accounts) {
            account.project.volumes.existing().stream()
                    .filter(volume -> !isExcused(account, volume) && !handedBack.contains(volume.madeFor.token()))
                    .forEach(volume -> require(false, () -> volume + " is left"));
        }
    }

    private void note(Event event, Machine after) {
        if (event.fact() instanceof Report.VolumeStarted started) {
            current.computeIfAbsent(List.of(event.name(), started.volume().name()), any -> new HashSet<>())
                    .add(started.token());
        } else if (event.fact() instanceof Wish.VolumeDestroyRequested destroy) {
            destroyed.addAll(current.getOrDefault(List.of(event.name(), destroy.volume()), Set.of()));
        } else if (event.fact() instanceof Report.AttemptClosed closed && closed.reason() == Report.Closure.RELEASED) {
            current.entrySet().stream()
                    .filter(each -> each.getKey().get(0).equals(event.name())
                            && after.keptVolume(each.getKey().get(1)).isEmpty())
                    .forEach(each -> {
                        handedBack.addAll(each.getValue());
                        each.getValue().clear();
                    });
        }
    }

    private Stream<Volumes.Entry> live(Tenancy account) {
        return account.project.volumes.existing().stream()
                .filter(volume -> !isExcused(account, volume)
                        && !destroyed.contains(volume.madeFor.token())
                        && !handedBack.contains(volume.madeFor.token()));
    }

    private static boolean isExcused(Tenancy account, Volumes.Entry volume) {
        return account.project.excused.contains(volume.madeFor.token());
    }

    private static List<String> nameOf(Volumes.Entry volume) {
        return List.of(volume.madeFor.machine(), volume.madeFor.name());
    }
}
