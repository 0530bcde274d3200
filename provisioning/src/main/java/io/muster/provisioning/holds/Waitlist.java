package io.muster.provisioning.holds;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.Hold;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.Placement;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Times;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The machines of one hold, least recently tried first, and how fast they are let out. */
final class Waitlist {
    private static final Duration BURST_GAP = Duration.ofMillis(500);
    private static final Duration SHORTEST_PROBE_GAP = Duration.ofSeconds(1);
    private static final int WIDEST_WINDOW = 1 << 16;

    final Hold hold;

    private final InstantSource clock;
    private final Machines machines;
    private final Map<TrackedMachine, Exemption> exemptions;
    private final Map<TrackedMachine, Trouble> members = new LinkedHashMap<>();
    private final Set<TrackedMachine> out = new LinkedHashSet<>();
    /** The members that failed with a known demand, by that demand. */
    private final TreeMap<Long, Set<TrackedMachine>> byDemand = new TreeMap<>();

    private final Deque<Grant> granted = new ArrayDeque<>();
    private Duration interval;
    private Instant lastProbe = Instant.EPOCH;
    private Instant nextProbe;
    private Instant nextBurst = Instant.EPOCH;
    private int window = 1;

    /** The cloud's own word that a machine may go. */
    record Grant(TrackedMachine machine, @Nullable Placement placement) {}

    Waitlist(InstantSource clock, Machines machines, Map<TrackedMachine, Exemption> exemptions, Verdict.Suspend first) {
        this.clock = clock;
        this.machines = machines;
        this.exemptions = exemptions;
        hold = first.hold();
        interval = first.probeInterval();
        nextProbe = first.since().plus(interval);
    }

    void add(TrackedMachine machine, Trouble trouble) {
        members.put(machine, trouble);
        Long demand = demand(trouble);
        if (demand != null) {
            byDemand.computeIfAbsent(demand, any -> new LinkedHashSet<>()).add(machine);
        }
    }

    void remove(TrackedMachine machine) {
        Trouble trouble = members.remove(machine);
        Long demand = trouble == null ? null : demand(trouble);
        if (demand != null) {
            byDemand.computeIfPresent(
                    demand, (any, machines) -> machines.remove(machine) && machines.isEmpty() ? null : machines);
        }
    }

    boolean isOver() {
        return members.isEmpty() && out.isEmpty();
    }

    /** The trouble of a member, if there is any. */
    Optional<Trouble> example() {
        return members.values().stream().findFirst();
    }

    /** The trouble of a member that failed with no larger a demand than this. */
    Optional<Trouble> exampleWithin(Map<String, Long> demand) {
        Long needed = demand.get(hold.subject());
        if (needed == null || byDemand.isEmpty() || needed < byDemand.firstKey()) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                members.get(byDemand.firstEntry().getValue().iterator().next()));
    }

    /** The members that have not been let out. */
    Map<TrackedMachine, Trouble> waiting() {
        Map<TrackedMachine, Trouble> waiting = new LinkedHashMap<>(members);
        waiting.keySet().removeAll(out);
        return waiting;
    }

    Instant next() {
        return granted.isEmpty() ? nextProbe : nextBurst;
    }

    boolean isReleasing() {
        return !granted.isEmpty();
    }

    boolean isProbeDue() {
        return granted.isEmpty() && !nextProbe.isAfter(clock.instant());
    }

    void probing() {
        lastProbe = clock.instant();
        nextProbe = lastProbe.plus(interval);
    }

    void probeSoon() {
        nextProbe = Times.earlier(nextProbe, lastProbe.plus(SHORTEST_PROBE_GAP));
    }

    /** Lets the machines out in bursts that double, so that a wrong answer from the cloud costs few calls. */
    void grant(List<Grant> grants) {
        granted.addAll(grants);
        window = 1;
        nextBurst = clock.instant();
    }

    void grantAll() {
        grant(waiting().keySet().stream()
                .map(machine -> new Grant(machine, null))
                .toList());
    }

    void burst() {
        if (granted.isEmpty() || nextBurst.isAfter(clock.instant())) {
            return;
        }
        for (int i = 0; i < window && !granted.isEmpty(); i++) {
            Grant grant = granted.remove();
            letOut(grant.machine(), false, grant.placement());
        }
        window = granted.isEmpty() ? 1 : Math.min(window * 2, WIDEST_WINDOW);
        nextBurst = clock.instant().plus(BURST_GAP);
    }

    /** Keeps as many machines trying as the window allows. The smallest go first: if they fail, the rest would too. */
    void trial() {
        if (out.size() < window) {
            waiting().entrySet().stream()
                    .sorted(Comparator.comparingLong(member -> requireNonNullElse(demand(member.getValue()), 0L)))
                    .limit(window - out.size())
                    .forEachOrdered(member -> letOut(member.getKey(), true, null));
        }
    }

    void letOut(TrackedMachine machine, boolean trial, @Nullable Placement placement) {
        Trouble trouble = members.get(machine);
        if (trouble != null && exemptions.get(machine) == null) {
            exemptions.put(machine, new Exemption(this, trouble.id(), trial, placement));
            machine.stopPuttingOff();
            out.add(machine);
            machines.wake(machine);
        }
    }

    /** One more for each success, which doubles the window with each round of builds. */
    void widen() {
        window = Math.min(window + 1, WIDEST_WINDOW);
        trial();
    }

    void endExemption(TrackedMachine machine) {
        exemptions.remove(machine);
        out.remove(machine);
    }

    /** A machine that was let out met the same refusal, so those that have not started yet stay. */
    void close(Duration probeInterval) {
        granted.clear();
        window = 1;
        interval = probeInterval;
        nextProbe = clock.instant().plus(interval);
        out.stream()
                .filter(machine -> machine.state().attempt() == null)
                .toList()
                .forEach(this::endExemption);
    }

    private @Nullable Long demand(Trouble trouble) {
        return hold.kind() == Hold.Kind.QUOTA ? trouble.failure().demand().get(hold.subject()) : null;
    }
}
