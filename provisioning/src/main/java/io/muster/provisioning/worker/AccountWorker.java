package io.muster.provisioning.worker;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Failure;
import io.muster.core.event.Hold;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.text.Durations;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.calls.Health;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.holds.Holds;
import io.muster.provisioning.machines.KnownEvidence;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.PendingReports;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.Times;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.PeriodicListing;
import io.muster.provisioning.observing.Poller;
import io.muster.provisioning.observing.Strays;
import io.muster.provisioning.observing.Sweep;
import io.muster.provisioning.pacing.Pace;
import io.muster.provisioning.pacing.PlacementWindows;
import io.muster.provisioning.readiness.ReadyChecks;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Does whatever one account's machines need next. Its owner, on one thread, feeds it journals, runs the results of its
 * calls, calls {@link #tick}, and writes its {@link #pendingReports} to the log.
 */
public final class AccountWorker {
    private static final Duration LINGER_FOR_CALLS = Duration.ofMillis(15);

    private final InstantSource clock;
    private final Machines machines;
    private final Connection connection;
    private final Pace pace;
    private final CloudCalls calls;
    private final Reports reports;
    private final KnownEvidence evidence;
    private final Holds holds;
    private final PlacementWindows places;
    private final Poller poller;
    private final PeriodicListing listing;
    private final ReadyChecks readyChecks;
    private final Strays strays;
    private final Steps steps;
    /** When the account's settings last changed. What failed before then is worth trying at once. */
    private Instant mendedAt = Instant.EPOCH;

    private boolean stopping;

    public AccountWorker(WorkerContext context, Account account, Cloud cloud) {
        clock = context.clock();
        machines = new Machines(clock);
        connection = new Connection(clock, account, cloud);
        pace = new Pace(clock);
        pace.limitTo(account.concurrency());
        calls = new CloudCalls(connection, machines, pace, clock, context.calls(), context.secrets());
        evidence = new KnownEvidence(clock);
        reports = new Reports(machines, clock, context.secrets(), evidence);
        holds = new Holds(clock, machines, connection, calls);
        places = new PlacementWindows(clock);
        poller = new Poller(clock, machines, connection, pace, calls);
        listing = new PeriodicListing(
                clock,
                machines,
                connection,
                pace,
                calls,
                new Sweep(machines, connection, calls, reports, context.index()));
        readyChecks = new ReadyChecks(clock, reports, context.prober());
        strays = new Strays(clock, context.index());
        steps = new Steps(
                context,
                new Steps.Parts(machines, connection, pace, calls, reports, evidence, holds, places, poller, strays));
    }

    /** Whether the machine is, or may again be, a matter for a worker without a new request. */
    public static boolean isLive(Machine machine) {
        return Step.of(machine).action() != Step.Action.NONE
                || machine.volumes().stream().anyMatch(KeptVolume::needsUpkeep);
    }

    /** Has the account swept for this installation's leftovers even if it has no machine now. */
    public void sweepFor(String installation) {
        listing.learn(installation);
    }

    /** The log has been restored from a backup, so the cloud may have instances that it lacks. */
    public void noteRestored() {
        strays.noteRestored();
    }

    /** Takes over the account's changed settings, and gives all that waits a new chance. */
    public void reconnect(Account account, Cloud cloud) {
        connection.replace(account, cloud);
        pace.limitTo(account.concurrency());
        listing.observeSoon();
        tryAllAgain();
    }

    /** A paused account gets no creates or deletes. Its machines are suspended as they come to need one. */
    public void pause(boolean paused) {
        boolean resumes = connection.isPaused() && !paused;
        connection.pause(paused);
        if (resumes) {
            tryAllAgain();
        }
    }

    public Health health() {
        return connection.health();
    }

    /** What the last sweep found and left alone. */
    public List<String> strays() {
        return listing.strays();
    }

    private void tryAllAgain() {
        mendedAt = clock.instant();
        strays.forgetList();
        holds.probeSoon(Hold.Kind.values());
        steps.tryAllAgain();
        for (TrackedMachine machine : machines.all()) {
            machine.stopPuttingOff();
            machines.wake(machine);
        }
    }

    public void update(Journal journal) {
        Machine after = journal.machine();
        TrackedMachine machine = machines.named(journal.name());
        if (machine != null && after != null) {
            react(machine.state(), after);
        }
        if (after == null
                || journal.frozen() != null
                || !isLive(after)
                || !after.account().equals(connection.account().name())) {
            if (machine != null) {
                forget(machine);
            }
            return;
        }
        machine = machines.track(after);
        machine.follow(after, journal.actionable().isPresent());
        if (after.attempt() != null) {
            listing.learn(after.order().installation());
        }
        // A success counts before it has been read back, since the next failure may come sooner.
        Machine expected = requireNonNull(journal.expected().machine());
        if (expected.account().equals(after.account())) {
            evidence.learnFrom(expected);
        }
        if (after.phase().isAtRest()) {
            evidence.forgetChecks(machine);
        }
        holds.update(machine);
        places.update(machine);
        readyChecks.update(machine);
        machines.wake(machine);
    }

    /** Starts all that is due, and says when there will be more, unless a journal or a result comes first. */
    public Instant tick() {
        if (stopping) {
            List.copyOf(machines.all()).forEach(steps::withdraw);
            return Instant.MAX;
        }
        holds.tick();
        Instant now = clock.instant();
        machines.forEachDue(this::advance);
        pace.upkeep().admit(this::advance);
        places.admit(this::advance);
        pace.creates().admit(this::advance);
        pace.openings().admit(this::advance);
        steps.tick();
        poller.tick();
        listing.tick();
        readyChecks.tick();
        Instant resumes = pace.pausedUntil().isAfter(now) ? pace.pausedUntil() : Instant.MAX;
        return Collections.min(List.of(
                machines.nextDue(),
                holds.next(),
                steps.next(),
                poller.next(),
                listing.next(),
                readyChecks.next(),
                resumes));
    }

    /** What waits to be written. It stays here until {@link #reportsWritten}, so a failed write can be repeated. */
    public List<PendingReports> pendingReports() {
        return reports.pending();
    }

    public boolean hasPendingReports() {
        return reports.hasPending();
    }

    /** All of {@link #pendingReports} are durable, and these are their machines' journals with them. */
    public void reportsWritten(Collection<Journal> journals) {
        reports.written();
        journals.forEach(this::update);
    }

    /** Starts nothing more. Once it {@link #isQuiet is quiet}, no outcome is left unknown. */
    public void stop() {
        stopping = true;
    }

    /** How long {@link #pendingReports} may wait for more. */
    public Duration linger() {
        return Durations.longer(pace.linger(clock.instant()), calls.areInFlight() ? LINGER_FOR_CALLS : Duration.ZERO);
    }

    public boolean isQuiet() {
        return !calls.areInFlight() && !reports.hasPending();
    }

    /** What a change in one machine means for the whole account. */
    private void react(Machine before, Machine after) {
        Trouble trouble = after.trouble();
        Verdict verdict = trouble == null || trouble.equals(before.trouble()) ? null : trouble.verdict();
        if (trouble != null && verdict != null) {
            Category category = verdict.diagnosis().category();
            if (category == Category.THROTTLED && verdict instanceof Verdict.Retry) {
                pace.throttled(trouble);
            } else if (category == Category.CREDENTIALS && verdict instanceof Verdict.Retry retry) {
                connection.cloud().distrustSession(after.urged() ? retry.at() : trouble.at());
            } else if (category == Category.CREDENTIALS
                    && trouble.failure().error().operation() != Operation.AUTHENTICATE) {
                connection.cloud().distrustSession(trouble.at());
            }
        }
        Trouble setback = after.setback();
        if (setback != null && isNewRefusalOfPlace(setback, before.setback())) {
            places.refused(after.activeSpec(), setback.failure().placement());
        }
        if ((before.order().destroy() && before.attempt() != null && after.attempt() == null)
                || (before.phase() == Phase.STOPPING && after.phase() == Phase.STOPPED)) {
            holds.probeSoon(Hold.Kind.QUOTA, Hold.Kind.CAPACITY);
        }
    }

    private static boolean isNewRefusalOfPlace(Trouble setback, @Nullable Trouble before) {
        boolean known = before != null && before.id() == setback.id() && before.verdict() != null;
        return !known
                && setback.verdict() != null
                && setback.verdict().diagnosis().category() == Category.CAPACITY;
    }

    private void forget(TrackedMachine machine) {
        machines.forget(machine);
        steps.forget(machine);
        readyChecks.forget(machine);
        evidence.forgetChecks(machine);
        pace.openings().forget(machine);
        pace.creates().forget(machine);
        pace.upkeep().forget(machine);
        poller.forget(machine);
        holds.forget(machine);
        places.forget(machine);
    }

    private void advance(TrackedMachine machine) {
        if (!machine.mayTakeStep()) {
            return;
        }
        places.update(machine);
        Step step = Step.of(machine.state());
        steps.dropOvertaken(machine, step);
        machines.guard(machine, () -> {
            if (!steps.tendVolumes(machine) && !givesUp(machine, step) && isDue(machine, step)) {
                steps.take(machine, step);
            }
        });
        if (!machine.isBusy()) {
            pace.upkeep().leave(machine);
            if (!pace.creates().isQueued(machine)) {
                pace.openings().leave(machine);
            }
        }
    }

    private boolean isDue(TrackedMachine machine, Step step) {
        if (!holds.lets(machine)) {
            return false;
        }
        Trouble trouble = machine.state().trouble();
        boolean waitIsOver = trouble == null
                || (trouble.verdict() instanceof Verdict.Suspend
                        && (trouble.at().isBefore(mendedAt) || holds.exemptionOf(machine) != null));
        // Without a trouble the step's time is another service's clock, which may be ahead of ours.
        Instant at = waitIsOver ? machine.notBefore() : Times.later(step.at(), machine.notBefore());
        if (at.isAfter(clock.instant())) {
            machines.wakeAt(machine, at);
            return false;
        }
        return true;
    }

    private boolean givesUp(TrackedMachine machine, Step step) {
        Optional<Instant> deadline = machine.state().givesUpAt();
        if (deadline.isEmpty()
                || !Set.of(
                                Step.Action.START,
                                Step.Action.PROBE,
                                Step.Action.AWAIT_INSTANCE,
                                Step.Action.ADOPT,
                                Step.Action.POWER,
                                Step.Action.ADJUST)
                        .contains(step.action())) {
            return false;
        }
        if (deadline.get().isAfter(clock.instant())) {
            machines.wakeAt(machine, deadline.get());
            return false;
        }
        Trouble last = machine.state().trouble();
        CloudError error = last != null
                ? last.failure().error()
                : Finding.GAVE_UP.error(Operation.CREATE, "The machine was not running when its giveUpAfter passed.");
        if (machine.state().attempt() != null) {
            reports.fail(machine, Activity.WAIT, error, Outcome.EXISTS);
        } else {
            Failure failure = new Failure(
                    Activity.WAIT,
                    error,
                    Outcome.NONE,
                    machine.state().candidates().get(0),
                    Map.of());
            reports.report(
                    machine, new Report.ProvisionFailed(machine.state().order().revision(), null, failure));
        }
        return true;
    }
}
