package io.muster.provisioning.holds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.Hold;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.Placement;
import io.muster.core.text.Durations;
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

/** The machines of one hold, by priority and then least recently tried first, and how fast they are let out. */
final class Waitlist {
    private static final Duration BURST_GAP = Duration.ofMillis(500);
    private static final Duration SHORTEST_PROBE_GAP = Duration.ofSeconds(1);
    private static final int WIDEST_WINDOW = 1 << 16;

    /** A create that a quota refuses writes four events, so the wait after each such probe grows by half, up to this. */
    private static final Duration LONGEST_QUOTA_BACKOFF = Duration.ofMinutes(10);

    final Hold hold;

    private final InstantSource clock;
    private final Machines machines;
    private final Map<TrackedMachine, Exemption> exemptions;
    private final Map<TrackedMachine, Trouble> members = new LinkedHashMap<>();
    private final Set<TrackedMachine> out = new LinkedHashSet<>();
    /** The members that failed with a known demand, by that demand. */
    private final TreeMap<Long, Set<TrackedMachine>> byDemand = new TreeMap<>();

    private final Deque<Grant> granted = new ArrayDeque<>();
    private final Reservation reservation;

    /** The members by priority, as it was when they joined. A changed spec has a member leave, unless it is stopped. */
    private final TreeMap<Integer, Set<TrackedMachine>> byPriority = new TreeMap<>(Comparator.reverseOrder());

    /** Trials go to priorities below this, since those above have been refused for something that may be theirs alone. */
    private int refusedDownTo = Integer.MAX_VALUE;

    private Duration interval;
    private Instant lastProbe = Instant.EPOCH;
    private Instant nextProbe;
    private Instant nextBurst = Instant.EPOCH;
    private int window = 1;

    /** The wait after the last refusal. It is zero once a machine has succeeded. */
    private Duration backoff = Duration.ZERO;

    private Instant lastRefusal = Instant.EPOCH;

    /** The cloud's own word that a machine may go. */
    record Grant(TrackedMachine machine, @Nullable Placement placement) {}

    Waitlist(InstantSource clock, Machines machines, Map<TrackedMachine, Exemption> exemptions, Verdict.Suspend first) {
        this.clock = clock;
        this.machines = machines;
        this.exemptions = exemptions;
        hold = first.hold();
        reservation = new Reservation(clock, machines, hold.subject());
        interval = first.probeInterval();
        nextProbe = first.since().plus(interval);
    }

    void add(TrackedMachine machine, Trouble trouble) {
        members.put(machine, trouble);
        byPriority
                .computeIfAbsent(machine.priority(), any -> new LinkedHashSet<>())
                .add(machine);
        // What the others have now counts for it, even once they have freed it.
        boolean unused = isRoomKeptFor(machine);
        Long demand = demand(trouble);
        if (demand != null) {
            byDemand.computeIfAbsent(demand, any -> new LinkedHashSet<>()).add(machine);
        }
    }

    void remove(TrackedMachine machine) {
        Trouble trouble = members.remove(machine);
        byPriority.values().removeIf(level -> level.remove(machine) && level.isEmpty());
        Long demand = trouble == null ? null : demand(trouble);
        if (demand != null) {
            byDemand.computeIfPresent(
                    demand, (any, machines) -> machines.remove(machine) && machines.isEmpty() ? null : machines);
        }
    }

    boolean isOver() {
        return members.isEmpty() && out.isEmpty();
    }

    /** Of any member. */
    Optional<Precedent> precedent() {
        return members.keySet().stream().findFirst().map(this::precedentOf);
    }

    /** Of a member that failed with no larger a demand than this. */
    Optional<Precedent> precedentWithin(Map<String, Long> demand) {
        Long needed = demand.get(hold.subject());
        if (needed == null || byDemand.isEmpty() || needed < byDemand.firstKey()) {
            return Optional.empty();
        }
        return Optional.of(
                precedentOf(byDemand.firstEntry().getValue().iterator().next()));
    }

    /** Of a member of higher priority for which the quota that this demand needs is kept. */
    Optional<Precedent> precedentAhead(int priority, Map<String, Long> demand) {
        return byPriority.headMap(priority).values().stream()
                .filter(any -> demand.containsKey(hold.subject()))
                .map(level -> level.iterator().next())
                .filter(this::isRoomKeptFor)
                .findFirst()
                .map(this::precedentOf);
    }

    private Precedent precedentOf(TrackedMachine member) {
        return new Precedent(member.name(), requireNonNull(members.get(member)));
    }

    /** Whether machines of lower priority must leave freed room to this member. */
    boolean isRoomKeptFor(TrackedMachine member) {
        Trouble trouble = members.get(member);
        Long demand = trouble == null ? null : demand(trouble);
        return hold.kind() == Hold.Kind.CAPACITY
                || (demand != null && reservation.isKeptFor(member.priority(), demand));
    }

    void measured(long room) {
        reservation.measured(room);
    }

    /** The members that have not been let out, the highest priority first. */
    Map<TrackedMachine, Trouble> waiting() {
        Map<TrackedMachine, Trouble> waiting = new LinkedHashMap<>();
        byPriority.values().stream()
                .flatMap(Set::stream)
                .filter(member -> !out.contains(member))
                .forEachOrdered(member -> waiting.put(member, requireNonNull(members.get(member))));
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

    /** Keeps as many machines trying as the window allows. They are of one priority, and the smallest go first: if they fail, the rest would too. */
    void trial() {
        if (out.size() >= window || byPriority.isEmpty()) {
            return;
        }
        Map.Entry<Integer, Set<TrackedMachine>> level =
                requireNonNullElse(byPriority.higherEntry(refusedDownTo), byPriority.firstEntry());
        if (out.stream().noneMatch(trying -> trying.priority() > level.getKey())) {
            level.getValue().stream()
                    .filter(member -> !out.contains(member))
                    .sorted(Comparator.comparingLong(
                            member -> requireNonNullElse(demand(requireNonNull(members.get(member))), 0L)))
                    .limit(window - out.size())
                    .forEachOrdered(member -> letOut(member, true, null));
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
        refusedDownTo = Integer.MAX_VALUE;
        trial();
    }

    void succeeded() {
        backoff = Duration.ZERO;
    }

    void endExemption(TrackedMachine machine) {
        exemptions.remove(machine);
        out.remove(machine);
    }

    /** A machine that was let out met the same refusal, so those that have not started yet stay. */
    void close(TrackedMachine refused, Duration probeInterval) {
        reservation.refused(refused.priority());
        Long demand =
                Optional.ofNullable(refused.state().setback()).map(this::demand).orElse(null);
        boolean standsForAll = hold.kind() == Hold.Kind.CAPACITY
                || (demand != null && reservation.isKeptFor(refused.priority(), demand));
        refusedDownTo = standsForAll ? Integer.MAX_VALUE : refused.priority();
        granted.clear();
        window = 1;
        interval = probeInterval;
        // Machines that were let out together are refused together, and that is one signal.
        if (hold.kind() == Hold.Kind.QUOTA && lastProbe.isAfter(lastRefusal)) {
            backoff = Durations.shorter(
                    Durations.longer(backoff, interval).multipliedBy(3).dividedBy(2), LONGEST_QUOTA_BACKOFF);
        }
        lastRefusal = clock.instant();
        nextProbe = lastRefusal.plus(Durations.longer(interval, backoff));
        out.stream()
                .filter(machine -> machine.state().attempt() == null
                        || (machine.state().isIn(Stage.POWERING::equals)
                                && machine.state().phase() == Phase.SUSPENDED))
                .toList()
                .forEach(this::endExemption);
    }

    private @Nullable Long demand(Trouble trouble) {
        return hold.kind() == Hold.Kind.QUOTA ? trouble.failure().demand().get(hold.subject()) : null;
    }
}
