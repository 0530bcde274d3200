package io.muster.provisioning.holds;

import io.muster.core.event.Activity;
import io.muster.core.event.Failure;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.machines.TrackedMachine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Shares the free part of an account's quotas among the machines that wait for it, by priority and then longest waiting first. */
final class QuotaAllocator {
    /** What machines on their way to the cloud will take, and its figures do not show yet. */
    private final Map<String, Long> promised = new HashMap<>();

    private final List<Claim> claims = new ArrayList<>();

    private record Claim(
            Waitlist list, TrackedMachine machine, MachineSpec spec, Failure failure, List<Placement> otherSizes) {
        /** A stopped instance can start only as it is. */
        List<Placement> placements() {
            return failure.during() == Activity.START
                    ? List.of(failure.placement())
                    : spec.choices().placements();
        }

        /** The refusal shows that it needs some of the hold's resource, even if the adapter did not foresee that. */
        Map<String, Long> ownDemand() {
            Map<String, Long> demand = new HashMap<>(failure.demand());
            demand.putIfAbsent(list.hold.subject(), 1L);
            return demand;
        }
    }

    record Option(MachineSpec spec, Placement placement) {}

    record Figures(Map<String, Long> headroom, Map<Option, Map<String, Long>> demands) {}

    QuotaAllocator(Collection<TrackedMachine> machines, Set<TrackedMachine> exempt, List<Waitlist> quotas) {
        machines.forEach(machine ->
                uncounted(machine, exempt).forEach((resource, amount) -> promised.merge(resource, amount, Long::sum)));
        // Machines that were granted room and are not out yet would be counted by nobody.
        if (quotas.stream().noneMatch(Waitlist::isReleasing)) {
            quotas.forEach(list ->
                    list.waiting().forEach((machine, trouble) -> claims.add(claim(list, machine, trouble.failure()))));
            claims.sort(Comparator.comparingInt(claim -> -claim.spec().priority()));
        }
    }

    boolean isWanted() {
        return !claims.isEmpty();
    }

    /** Runs off the worker's thread, and reads only what is immutable. */
    Figures measure(Cloud cloud) {
        Set<String> resources = new TreeSet<>();
        Map<Option, Map<String, Long>> demands = new HashMap<>();
        for (Claim claim : claims) {
            resources.add(claim.list().hold.subject());
            resources.addAll(claim.failure().demand().keySet());
            claim.otherSizes()
                    .forEach(placement -> demands.computeIfAbsent(
                            new Option(claim.spec(), placement), option -> demand(cloud, option)));
        }
        return new Figures(cloud.headroom(resources), demands);
    }

    void share(Figures figures) {
        Map<String, Long> left = new HashMap<>(figures.headroom());
        take(left, promised);
        claims.stream()
                .map(Claim::list)
                .distinct()
                .forEach(list ->
                        Optional.ofNullable(left.get(list.hold.subject())).ifPresent(list::measured));
        Map<Waitlist, List<Waitlist.Grant>> grants = new LinkedHashMap<>();
        List<Claim> unmet = new ArrayList<>();
        for (Claim claim : claims) {
            if (!unmet.isEmpty()
                    && unmet.get(0).spec().priority() > claim.spec().priority()) {
                unmet.stream()
                        .filter(ahead -> ahead.list().isRoomKeptFor(ahead.machine()))
                        .forEach(ahead -> take(left, ahead.ownDemand()));
                unmet.clear();
            }
            if (!left.containsKey(claim.list().hold.subject())) {
                continue;
            }
            unmet.add(claim);
            for (Placement placement : claim.placements()) {
                Map<String, Long> demand = placement.equals(claim.failure().placement())
                        ? claim.ownDemand()
                        : figures.demands().getOrDefault(new Option(claim.spec(), placement), Map.of());
                if (!demand.isEmpty() && fits(left, demand)) {
                    take(left, demand);
                    unmet.remove(unmet.size() - 1);
                    grants.computeIfAbsent(claim.list(), any -> new ArrayList<>())
                            .add(new Waitlist.Grant(claim.machine(), placement));
                    break;
                }
            }
        }
        grants.forEach(Waitlist::grant);
    }

    private static Claim claim(Waitlist list, TrackedMachine machine, Failure failure) {
        MachineSpec spec = machine.state().order().spec().with(machine.state().choices());
        Placement failed = failure.placement();
        List<Placement> otherSizes = spec.choices().sizes().stream()
                .filter(size -> !size.equals(failed.size()) && machine.state().attempt() == null)
                .map(size -> new Placement(size, failed.zone(), failed.network()))
                .filter(other -> machine.state().passedOver().stream()
                        .noneMatch(passed -> passed.pattern().includes(other)))
                .toList();
        return new Claim(list, machine, spec, failure, otherSizes);
    }

    private static Map<String, Long> uncounted(TrackedMachine machine, Set<TrackedMachine> exempt) {
        Attempt attempt = machine.state().attempt();
        if (attempt != null) {
            return machine.wasSeen() || attempt.stage() == Stage.CONDEMNED
                    ? Map.of()
                    : attempt.launch().demand();
        }
        Trouble setback = machine.state().setback();
        return exempt.contains(machine) && setback != null ? setback.failure().demand() : Map.of();
    }

    private static Map<String, Long> demand(Cloud cloud, Option option) {
        try {
            return cloud.resolve(option.spec(), option.placement()).demand();
        } catch (CloudException notAnOption) {
            return Map.of();
        }
    }

    private static boolean fits(Map<String, Long> left, Map<String, Long> demand) {
        return demand.entrySet().stream()
                .allMatch(each -> each.getValue() <= left.getOrDefault(each.getKey(), Long.MAX_VALUE));
    }

    private static void take(Map<String, Long> left, Map<String, Long> demand) {
        demand.forEach((resource, amount) -> left.computeIfPresent(resource, (any, free) -> free - amount));
    }
}
