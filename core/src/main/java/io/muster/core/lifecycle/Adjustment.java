package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Volume;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a provisioned instance can be given of a changed spec, on any cloud and with no restart.
 *
 * @param from what the instance satisfies now
 * @param to what it satisfies afterwards. Whatever else the spec asks for leaves it outdated.
 * @param setsGroups whether its security groups are to be set
 * @param lacking the kept volumes that it is to be given, or that are to grow
 */
public record Adjustment(MachineSpec from, MachineSpec to, boolean setsGroups, List<Volume> lacking) {

    public static Adjustment of(Machine machine) {
        return of(requireNonNull(machine.attempt()), machine.order(), machine.volumes());
    }

    static Adjustment of(Attempt attempt, Order order, List<KeptVolume> volumes) {
        MachineSpec from = requireNonNullElse(attempt.formerSpec(), order.spec());
        Build has = from.build();
        Build wanted = order.spec().build();
        boolean follows = order.inPlace() && from.account().equals(order.spec().account());
        boolean adopted = attempt.traits() != null;
        // An adopted instance keeps the groups that its spec leaves out.
        boolean setsGroups = follows
                && !(adopted && wanted.securityGroups().isEmpty())
                && (attempt.groupsInDoubt()
                        || !Set.copyOf(has.securityGroups()).equals(Set.copyOf(wanted.securityGroups())));
        boolean grows = follows && !adopted && canGrow(has.volumes(), wanted.volumes());
        List<Volume> lacking = keptVolumes(attempt, order.spec()).stream()
                .filter(volume -> !attempt.attached().contains(volume.name())
                        || KeptVolume.usable(volumes, volume.name())
                                .filter(kept -> kept.sizeGb() < volume.sizeGb())
                                .isPresent())
                .toList();
        Build target = has.adjustedTo(
                setsGroups ? wanted.securityGroups() : has.securityGroups(), grows ? wanted.volumes() : has.volumes());
        return new Adjustment(from, from.with(target), setsGroups, lacking);
    }

    /** None if the spec has moved to another account than the instance is in. */
    static List<Volume> keptVolumes(Attempt attempt, MachineSpec spec) {
        return requireNonNullElse(attempt.formerSpec(), spec).account().equals(spec.account())
                ? spec.keptVolumes()
                : List.of();
    }

    public boolean growsVolumes() {
        return gigabytes(to.build().volumes()) > gigabytes(from.build().volumes());
    }

    public boolean isDue() {
        return setsGroups || growsVolumes() || !lacking.isEmpty();
    }

    private static boolean canGrow(List<Volume> has, List<Volume> wanted) {
        return has.size() == wanted.size()
                && IntStream.range(0, has.size())
                        .allMatch(i ->
                                Objects.equals(has.get(i).type(), wanted.get(i).type())
                                        && has.get(i).sizeGb() <= wanted.get(i).sizeGb());
    }

    private static int gigabytes(List<Volume> volumes) {
        return volumes.stream().mapToInt(Volume::sizeGb).sum();
    }
}
