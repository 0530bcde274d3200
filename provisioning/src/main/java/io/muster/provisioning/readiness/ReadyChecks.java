package io.muster.provisioning.readiness;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Readiness;
import io.muster.core.spec.ReadyCheck;
import io.muster.core.text.Durations;
import io.muster.provisioning.machines.DueTimes;
import io.muster.provisioning.machines.PendingReports;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks an account's running machines that have {@code ready} in their spec, for as long as they run. It reports only what is
 * news, and takes none of the slots of the cloud's calls.
 */
public final class ReadyChecks {

    private static final Duration SHORTEST_GAP = Duration.ofSeconds(1);
    private static final Duration USUAL_GAP = Duration.ofSeconds(10);

    /** A large account is checked less often, at 200 machines a second. */
    private static final Duration GAP_PER_MACHINE = Duration.ofMillis(5);

    /** A machine that has not been ready for long is checked at this fraction of that time. */
    private static final int AGE_PER_GAP = 10;

    /** One that was ready must fail this often in a row, so that a lost packet changes nothing. */
    private static final int FAILURES_TO_FALL = 3;

    /** Checks are made in bunches, so that the worker wakes seldom. */
    private static final long BUNCH_MILLIS = 500;

    /** Each takes a file descriptor. */
    private static final int MOST_AT_ONCE = 4000;

    private final InstantSource clock;
    private final Reports reports;
    private final Prober prober;
    private final Map<TrackedMachine, Round> rounds = new HashMap<>();
    private final DueTimes dueTimes = new DueTimes();
    private int inFlight;

    /** The checks of one machine since it last came up. */
    private static final class Round {
        final String token;
        final Instant since;

        /** Counts the failures, so that after each the next address is tried. */
        int turn;

        int failuresInARow;
        boolean underWay;

        /** Whether the last report said that it passes, or null if there has been none. */
        @Nullable
        Boolean reported;

        Round(String token, Instant since) {
            this.token = token;
            this.since = since;
        }
    }

    public ReadyChecks(InstantSource clock, Reports reports, Prober prober) {
        this.clock = clock;
        this.reports = reports;
        this.prober = prober;
    }

    /** Follows a change in the machine. */
    public void update(TrackedMachine machine) {
        Attempt attempt = machine.state().attempt();
        Instant since = attempt == null || machine.state().order().spec().ready() == null || !attempt.isOn()
                ? null
                : attempt.readiness().since();
        Round present = rounds.get(machine);
        if (attempt == null || since == null) {
            forget(machine);
        } else if (present == null || !present.token.equals(attempt.token()) || !present.since.equals(since)) {
            Round round = new Round(attempt.token(), since);
            Readiness known = attempt.readiness();
            round.reported = (known.passes() || known.problem() != null) ? known.passes() : null;
            rounds.put(machine, round);
            // A provisioner that takes an account over must not check all of it at once.
            checkAfter(machine, known.passes() ? GAP_PER_MACHINE.multipliedBy(rounds.size()) : Duration.ZERO);
        }
    }

    public void forget(TrackedMachine machine) {
        if (rounds.remove(machine) != null) {
            dueTimes.remove(machine);
        }
    }

    public Instant next() {
        return inFlight < MOST_AT_ONCE ? dueTimes.next() : Instant.MAX;
    }

    public void tick() {
        Instant now = clock.instant();
        while (!next().isAfter(now)) {
            TrackedMachine machine = requireNonNull(dueTimes.takeDue(now));
            Round round = requireNonNull(rounds.get(machine));
            ReadyCheck check = requireNonNull(machine.state().order().spec().ready());
            if (check.port() == null) {
                awaitSignal(machine, round, check);
            } else if (!round.underWay) {
                probe(machine, round, check, check.port());
            }
        }
    }

    private void awaitSignal(TrackedMachine machine, Round round, ReadyCheck check) {
        Duration left = Duration.between(clock.instant(), round.since.plus(check.within()));
        if (left.compareTo(Duration.ZERO) > 0) {
            checkAfter(machine, left);
        } else if (machine.attempt().readiness().signal() == null) {
            report(machine, round, "No signal has come within " + Durations.format(check.within()) + ".");
        }
    }

    private void probe(TrackedMachine machine, Round round, ReadyCheck check, int port) {
        List<String> addresses =
                CheckedAddresses.of(requireNonNull(machine.attempt().instance()), check);
        if (addresses.isEmpty()) {
            failed(machine, round, check, "The cloud reports no address that could be checked.");
            return;
        }
        String address = addresses.get(Math.floorMod(round.turn, addresses.size()));
        inFlight++;
        round.underWay = true;
        prober.probe(new Prober.Target(address, port, check.path()), problem -> {
            inFlight--;
            round.underWay = false;
            if (round.equals(rounds.get(machine))) {
                problem.ifPresentOrElse(
                        what -> failed(machine, round, check, "Port " + port + " of " + address + " " + what + "."),
                        () -> passed(machine, round));
            }
        });
    }

    private void passed(TrackedMachine machine, Round round) {
        round.failuresInARow = 0;
        report(machine, round, null);
        checkAfter(machine, usualGap());
    }

    private void failed(TrackedMachine machine, Round round, ReadyCheck check, String problem) {
        round.turn++;
        round.failuresInARow = Math.min(round.failuresInARow + 1, FAILURES_TO_FALL);
        Duration age = Duration.between(round.since, clock.instant());
        boolean passedLast = Boolean.TRUE.equals(round.reported);
        if (passedLast ? round.failuresInARow == FAILURES_TO_FALL : age.compareTo(check.within()) >= 0) {
            report(
                    machine,
                    round,
                    passedLast
                            ? problem
                            : "It is not ready after " + Durations.format(check.within()) + ". " + problem);
        }
        Duration byAge = Durations.shorter(age.dividedBy(AGE_PER_GAP), round.reported == null ? USUAL_GAP : usualGap());
        checkAfter(machine, passedLast ? SHORTEST_GAP : Durations.longer(SHORTEST_GAP, byAge));
    }

    private void report(TrackedMachine machine, Round round, @Nullable String problem) {
        if (!Objects.equals(round.reported, problem == null)) {
            round.reported = problem == null;
            Report news = new Report.ReadinessObserved(round.token, round.since, problem);
            reports.add(
                    new PendingReports(machine.name(), machine.state().order().uid(), List.of(news)), () -> {});
        }
    }

    private Duration usualGap() {
        return Durations.longer(USUAL_GAP, GAP_PER_MACHINE.multipliedBy(rounds.size()));
    }

    private void checkAfter(TrackedMachine machine, Duration gap) {
        long at = clock.instant().plus(gap).toEpochMilli();
        dueTimes.add(machine, Instant.ofEpochMilli(gap.isZero() ? at : (at / BUNCH_MILLIS + 1) * BUNCH_MILLIS));
    }
}
