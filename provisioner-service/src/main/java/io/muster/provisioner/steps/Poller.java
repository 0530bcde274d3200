package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Looks at all of an account's waiting machines with one list call. */
final class Poller {
    private static final Duration SHORTEST_GAP = Duration.ofMillis(500);
    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);

    /** A wait that has lasted long will not end this second, so it is polled at this fraction of its age. */
    private static final int AGE_PER_GAP = 5;

    /** While a fleet streams in there is always a young wait. It is then polled at this fraction of the time that this has lasted. */
    private static final int RUSH_PER_GAP = 10;

    private static final Duration GAP_PER_NEWCOMER = Duration.ofMillis(100);
    private static final Duration LONGEST_RUSH_GAP = Duration.ofSeconds(4);

    private final Bench bench;
    private final Set<Tracked> waiting = new LinkedHashSet<>();
    private final Lately newcomers = new Lately(Duration.ofMinutes(1));
    private boolean listing;
    private Instant youngest = Instant.EPOCH;
    private Instant busySince = Instant.EPOCH;
    private Instant lastEnd = Instant.EPOCH;
    private Duration lastLength = Duration.ZERO;

    Poller(Bench bench) {
        this.bench = bench;
    }

    /** The machine is woken with a look that began after this call. */
    void await(Tracked machine) {
        Instant now = bench.now();
        if (!listing && waiting.isEmpty() && lastEnd.plus(SHORTEST_GAP).isBefore(now)) {
            busySince = now;
        }
        if (!machine.notes().polled) {
            machine.notes().polled = true;
            newcomers.add(now);
        }
        waiting.add(machine);
        youngest = Times.later(
                youngest,
                requireNonNullElse(
                        machine.notes().deletingSince, machine.attempt().since()));
    }

    void forget(Tracked machine) {
        waiting.remove(machine);
    }

    Instant next() {
        if (listing || waiting.isEmpty()) {
            return Instant.MAX;
        }
        Duration byAge = Durations.shorter(Duration.between(youngest, lastEnd).dividedBy(AGE_PER_GAP), LONGEST_GAP);
        Duration byRush = Collections.min(List.of(
                Duration.between(busySince, lastEnd).dividedBy(RUSH_PER_GAP),
                GAP_PER_NEWCOMER.multipliedBy(newcomers.count(lastEnd)),
                LONGEST_RUSH_GAP));
        return Times.later(
                lastEnd.plus(Collections.max(List.of(SHORTEST_GAP, lastLength, byAge, byRush))),
                bench.pace.pausedUntil());
    }

    void tick() {
        if (next().isAfter(bench.now())) {
            return;
        }
        Listing poll = new Listing(bench.now(), new LinkedHashMap<>());
        waiting.stream()
                .filter(machine -> machine.machine.attempt() != null)
                .forEachOrdered(machine -> poll.attempts().put(machine, machine.attempt()));
        waiting.clear();
        if (poll.attempts().isEmpty()) {
            return;
        }
        String installation =
                poll.attempts().keySet().iterator().next().machine.order().installation();
        Set<String> tokens =
                poll.attempts().values().stream().map(Attempt::token).collect(toSet());
        listing = true;
        bench.call(
                Operation.OBSERVE,
                cloud -> new Listing.Found(cloud.identity(), cloud.list(installation, tokens), Map.of()),
                found -> {
                    end(poll);
                    poll.deliver(bench, found);
                },
                failure -> {
                    end(poll);
                    poll.fail(bench, failure.error());
                });
    }

    private void end(Listing poll) {
        listing = false;
        lastEnd = bench.now();
        lastLength = Durations.shorter(Duration.between(poll.at(), lastEnd), LONGEST_GAP);
    }
}
