package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Hold;
import io.muster.core.event.Outcome;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.Placement;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An account's holds. They are not stored: each is the machines whose suspension names it, and ends with the last. */
final class Holds {
    private final Bench bench;
    private final Probes probes;
    private final Map<Hold, Waitlist> shared = new LinkedHashMap<>();
    private final Map<Tracked, Membership> memberships = new HashMap<>();

    private record Membership(Waitlist list, long trouble) {}

    Holds(Bench bench) {
        this.bench = bench;
        probes = new Probes(bench, shared.values());
    }

    /** The trouble of a suspended machine which shows that this one would be refused too. */
    Optional<Trouble> stopping(Tracked machine, Placement placement, Map<String, Long> demand) {
        Pass pass = machine.pass;
        if (machine.machine.urged() || (pass != null && pass.trial())) {
            return Optional.empty();
        }
        Hold capacity = Hold.capacity(machine.machine.order().spec(), placement);
        return shared.values().stream()
                .filter(list -> pass == null || pass.from().hold.kind() != list.hold.kind())
                .flatMap(list -> switch (list.hold.kind()) {
                    case CREDENTIALS -> list.example().stream();
                    case PAUSED -> list.example().filter(any -> bench.isPaused()).stream();
                    case QUOTA -> list.exampleWithin(demand).stream();
                    case CAPACITY, MACHINE -> list.example().filter(any -> list.hold.equals(capacity)).stream();
                })
                .findFirst();
    }

    /** Whether a suspended machine may try now. One that waits for something of its own is its own probe. */
    boolean lets(Tracked machine) {
        return machine.pass != null || isAlone(machine);
    }

    /** Follows a change in the machine. */
    void update(Tracked machine) {
        Trouble trouble = machine.machine.setback();
        Verdict.Suspend suspend = suspension(machine);
        Membership present = memberships.get(machine);
        if (present != null && (suspend == null || requireNonNull(trouble).id() != present.trouble())) {
            if (machine.machine.urged()) {
                present.list().letOut(machine, true, null);
                probes.askSoon(present.list());
            }
            leave(machine);
        }
        boolean wasOut = machine.pass != null;
        settlePass(machine, suspend);
        if (suspend != null && suspend.hold().kind() != Hold.Kind.MACHINE && !memberships.containsKey(machine)) {
            Waitlist list = shared.computeIfAbsent(suspend.hold(), any -> new Waitlist(bench, suspend));
            list.add(machine, requireNonNull(trouble));
            memberships.put(machine, new Membership(list, trouble.id()));
            // Creates that race past a quota can all fail, and once they are deleted there is room for some.
            if (!wasOut && trouble.failure().outcome() == Outcome.EXISTS) {
                probes.askSoon(list);
            }
        }
    }

    /** The machine's try met the refusal that it is suspended for, before any attempt, so the log will not show it. */
    void refused(Tracked machine) {
        Membership membership = memberships.get(machine);
        Verdict.Suspend suspend = suspension(machine);
        if (membership != null && suspend != null) {
            membership.list().close(suspend.probeInterval());
            // To the back of the queue.
            leave(machine);
            update(machine);
        }
    }

    void forget(Tracked machine) {
        leave(machine);
        if (machine.pass != null) {
            machine.pass.from().endPass(machine);
        }
    }

    void probeSoon(Hold.Kind... kinds) {
        shared.values().stream()
                .filter(list -> List.of(kinds).contains(list.hold.kind()))
                .forEach(Waitlist::probeSoon);
    }

    void tick() {
        shared.values().removeIf(Waitlist::isOver);
        probes.tick();
        shared.values().forEach(Waitlist::burst);
    }

    Instant next() {
        return probes.next();
    }

    private void settlePass(Tracked machine, Verdict.@Nullable Suspend suspend) {
        Pass pass = machine.pass;
        if (pass == null) {
            return;
        }
        Phase phase = machine.machine.phase();
        Trouble trouble = machine.machine.trouble();
        boolean suspendedAgain = phase == Phase.SUSPENDED && trouble != null && trouble.id() != pass.trouble();
        if (!suspendedAgain && !phase.isAtRest() && phase != Phase.DESTROYING) {
            return;
        }
        pass.from().endPass(machine);
        if (suspend != null && suspend.hold().equals(pass.from().hold)) {
            pass.from().close(suspend.probeInterval());
        } else if (phase == Phase.PROVISIONED && pass.trial()) {
            probes.trialSucceeded(pass.from());
        }
    }

    private void leave(Tracked machine) {
        Membership membership = memberships.remove(machine);
        if (membership != null) {
            membership.list().remove(machine);
        }
    }

    private boolean isAlone(Tracked machine) {
        Verdict.Suspend suspend = suspension(machine);
        return suspend != null && suspend.hold().kind() == Hold.Kind.MACHINE;
    }

    private static Verdict.@Nullable Suspend suspension(Tracked machine) {
        Trouble setback = machine.machine.setback();
        return machine.machine.attempt() == null
                        && setback != null
                        && setback.verdict() instanceof Verdict.Suspend suspend
                ? suspend
                : null;
    }
}
