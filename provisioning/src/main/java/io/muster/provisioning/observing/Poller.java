package io.muster.provisioning.observing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.text.Durations;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Times;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import io.muster.provisioning.pacing.SlidingCount;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks at all of an account's waiting machines with one list call. */
public final class Poller {
    private static final Duration SHORTEST_GAP = Duration.ofMillis(500);
    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);

    /** A wait that has lasted long will not end this second, so it is polled at this fraction of its age. */
    private static final int AGE_PER_GAP = 5;

    /** While a fleet streams in there is always a young wait. It is then polled at this fraction of the time that this has lasted. */
    private static final int RUSH_PER_GAP = 10;

    private static final Duration GAP_PER_NEWCOMER = Duration.ofMillis(100);
    private static final Duration LONGEST_RUSH_GAP = Duration.ofSeconds(4);

    /** A pool's next step waits for its member, so a roll loses each late look once for every wave. */
    private static final int AGE_PER_GAP_OF_MEMBER = 12;

    private final InstantSource clock;
    private final Machines machines;
    private final Connection connection;
    private final Pace pace;
    private final CloudCalls calls;
    private final Set<TrackedMachine> waiting = new LinkedHashSet<>();
    private final SlidingCount newcomers = new SlidingCount(Duration.ofMinutes(1));
    private boolean listing;
    private Instant youngest = Instant.EPOCH;

    /** The same among the waiting members of pools. Null if none waits. */
    private @Nullable Instant youngestMember;

    private Instant busySince = Instant.EPOCH;
    private Instant lastEnd = Instant.EPOCH;
    private Duration lastLength = Duration.ZERO;

    private static final class Notes {
        boolean polled;
    }

    public Poller(InstantSource clock, Machines machines, Connection connection, Pace pace, CloudCalls calls) {
        this.clock = clock;
        this.machines = machines;
        this.connection = connection;
        this.pace = pace;
        this.calls = calls;
    }

    /** The machine is woken with the result of a list that began after this call. */
    public void await(TrackedMachine machine) {
        await(machine, null);
    }

    /** Likewise, for a wait that may have begun later than the attempt's stage. */
    public void await(TrackedMachine machine, @Nullable Instant since) {
        Instant now = clock.instant();
        if (!listing && waiting.isEmpty() && lastEnd.plus(SHORTEST_GAP).isBefore(now)) {
            busySince = now;
        }
        if (!notes(machine).polled) {
            notes(machine).polled = true;
            newcomers.add(now);
        }
        waiting.add(machine);
        Instant began = requireNonNullElse(since, machine.attempt().since());
        youngest = Times.later(youngest, began);
        if (machine.state().order().pool().isPresent()) {
            youngestMember = Times.later(requireNonNullElse(youngestMember, began), began);
        }
    }

    public void forget(TrackedMachine machine) {
        waiting.remove(machine);
    }

    public Instant next() {
        if (listing || waiting.isEmpty()) {
            return Instant.MAX;
        }
        Duration byAge = Durations.shorter(Duration.between(youngest, lastEnd).dividedBy(AGE_PER_GAP), LONGEST_GAP);
        Duration byRush = Collections.min(List.of(
                Duration.between(busySince, lastEnd).dividedBy(RUSH_PER_GAP),
                GAP_PER_NEWCOMER.multipliedBy(newcomers.count(lastEnd)),
                LONGEST_RUSH_GAP));
        Duration gap = Durations.longer(byAge, byRush);
        if (youngestMember != null) {
            gap = Durations.shorter(
                    gap, Duration.between(youngestMember, lastEnd).dividedBy(AGE_PER_GAP_OF_MEMBER));
        }
        return Times.later(lastEnd.plus(Collections.max(List.of(SHORTEST_GAP, lastLength, gap))), pace.pausedUntil());
    }

    public void tick() {
        if (next().isAfter(clock.instant())) {
            return;
        }
        Listing poll = new Listing(clock.instant(), new LinkedHashMap<>());
        waiting.stream()
                .filter(machine -> machine.state().attempt() != null)
                .forEachOrdered(machine -> poll.attempts().put(machine, machine.attempt()));
        waiting.clear();
        youngestMember = null;
        if (poll.attempts().isEmpty()) {
            return;
        }
        String installation =
                poll.attempts().keySet().iterator().next().state().order().installation();
        Set<String> tokens =
                poll.attempts().values().stream().map(Attempt::token).collect(toSet());
        listing = true;
        calls.call(
                Operation.OBSERVE,
                cloud -> new Listing.Found(cloud.identity(), cloud.list(installation, tokens), Map.of()),
                found -> {
                    end(poll);
                    connection.checked(null);
                    poll.deliver(machines, found);
                },
                failure -> {
                    end(poll);
                    connection.checked(failure.error());
                    poll.fail(machines, failure.error());
                });
    }

    private void end(Listing poll) {
        listing = false;
        lastEnd = clock.instant();
        lastLength = Durations.shorter(Duration.between(poll.at(), lastEnd), LONGEST_GAP);
    }

    private static Notes notes(TrackedMachine machine) {
        return machine.notes(Notes.class, Notes::new);
    }
}
