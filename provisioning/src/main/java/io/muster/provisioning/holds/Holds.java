package io.muster.provisioning.holds;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Hold;
import io.muster.core.event.Outcome;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.Placement;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An account's holds. They are not stored: each is the machines whose suspension names it, and ends with the last. */
public final class Holds {
    private final InstantSource clock;
    private final Machines machines;
    private final Connection connection;
    private final Probes probes;
    private final Map<Hold, Waitlist> shared = new LinkedHashMap<>();
    private final Map<TrackedMachine, Membership> memberships = new HashMap<>();

    private final Map<TrackedMachine, Exemption> exemptions = new HashMap<>();

    private record Membership(Waitlist list, long trouble) {}

    public Holds(InstantSource clock, Machines machines, Connection connection, CloudCalls calls) {
        this.clock = clock;
        this.machines = machines;
        this.connection = connection;
        probes = new Probes(clock, machines, connection, calls, shared.values(), exemptions.keySet());
    }

    /** Empty if no hold stops the machine. */
    public Optional<Precedent> stopping(TrackedMachine machine, Placement placement, Map<String, Long> demand) {
        Exemption exemption = exemptions.get(machine);
        if (machine.state().urged() || (exemption != null && exemption.trial())) {
            return Optional.empty();
        }
        Hold capacity = Hold.capacity(machine.state().order().spec(), placement);
        return shared.values().stream()
                .filter(list -> exemption == null
                        || exemption.from().hold.kind() != list.hold.kind()
                        || exemption.from().hold.isForLogin() != list.hold.isForLogin())
                .flatMap(list -> switch (list.hold.kind()) {
                    case CREDENTIALS -> list.precedent().filter(any -> list.hold.isForLogin()).stream();
                    case PAUSED -> list.precedent().filter(any -> connection.isPaused()).stream();
                    case QUOTA ->
                        list.precedentWithin(demand).or(() -> list.precedentAhead(machine.priority(), demand)).stream();
                    case CAPACITY, MACHINE -> list.precedent().filter(any -> list.hold.equals(capacity)).stream();
                })
                .findFirst();
    }

    /** False while the machine waits for its turn in a hold. One that waits for something of its own is its own probe. */
    public boolean lets(TrackedMachine machine) {
        return exemptions.get(machine) != null || memberships.get(machine) == null;
    }

    public @Nullable Exemption exemptionOf(TrackedMachine machine) {
        return exemptions.get(machine);
    }

    /** Follows a change in the machine. */
    public void update(TrackedMachine machine) {
        Trouble trouble = machine.state().setback();
        Verdict.Suspend suspend = suspension(machine);
        Membership present = memberships.get(machine);
        if (present != null && (suspend == null || requireNonNull(trouble).id() != present.trouble())) {
            if (machine.state().urged()) {
                present.list().letOut(machine, true, null);
                probes.askSoon(present.list());
            }
            leave(machine);
        }
        boolean wasOut = exemptions.get(machine) != null;
        settleExemption(machine, suspend);
        if (suspend != null && suspend.hold().kind() != Hold.Kind.MACHINE && !memberships.containsKey(machine)) {
            Waitlist list =
                    shared.computeIfAbsent(suspend.hold(), any -> new Waitlist(clock, machines, exemptions, suspend));
            list.add(machine, requireNonNull(trouble));
            memberships.put(machine, new Membership(list, trouble.id()));
            // Creates that race past a quota can all fail, and once they are deleted there is room for some.
            if (!wasOut && trouble.failure().outcome() == Outcome.EXISTS) {
                probes.askSoon(list);
            }
        }
    }

    /** The machine's try met the refusal that it is suspended for, before any attempt, so the log will not show it. */
    public void refused(TrackedMachine machine) {
        Membership membership = memberships.get(machine);
        Verdict.Suspend suspend = suspension(machine);
        if (membership != null && suspend != null) {
            membership.list().close(machine, suspend.probeInterval());
            // To the back of the queue.
            leave(machine);
            update(machine);
        }
    }

    public void forget(TrackedMachine machine) {
        leave(machine);
        Exemption exemption = exemptions.get(machine);
        if (exemption != null) {
            exemption.from().endExemption(machine);
        }
    }

    public void probeSoon(Hold.Kind... kinds) {
        shared.values().stream()
                .filter(list -> List.of(kinds).contains(list.hold.kind()))
                .forEach(Waitlist::probeSoon);
    }

    public void tick() {
        shared.values().removeIf(Waitlist::isOver);
        probes.tick();
        shared.values().forEach(Waitlist::burst);
    }

    public Instant next() {
        return probes.next();
    }

    private void settleExemption(TrackedMachine machine, Verdict.@Nullable Suspend suspend) {
        Exemption exemption = exemptions.get(machine);
        if (exemption == null) {
            return;
        }
        Phase phase = machine.state().phase();
        Trouble trouble = machine.state().trouble();
        boolean suspendedAgain = phase == Phase.SUSPENDED && trouble != null && trouble.id() != exemption.trouble();
        if (!suspendedAgain && !phase.isAtRest() && !phase.isEnding()) {
            return;
        }
        exemption.from().endExemption(machine);
        if (suspend != null && suspend.hold().equals(exemption.from().hold)) {
            exemption.from().close(machine, suspend.probeInterval());
        } else if (phase.hasSettledInstance()) {
            exemption.from().succeeded();
            if (exemption.trial()) {
                probes.trialSucceeded(exemption.from());
            }
        }
    }

    private void leave(TrackedMachine machine) {
        Membership membership = memberships.remove(machine);
        if (membership != null) {
            membership.list().remove(machine);
        }
    }

    private static Verdict.@Nullable Suspend suspension(TrackedMachine machine) {
        Trouble setback = machine.state().setback();
        boolean waitsInTurn =
                machine.state().attempt() == null || machine.state().isIn(Stage.POWERING::equals);
        return waitsInTurn && setback != null && setback.verdict() instanceof Verdict.Suspend suspend ? suspend : null;
    }
}
