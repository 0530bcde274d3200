package io.muster.provisioner.steps;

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
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.text.Durations;
import io.muster.provisioner.cloud.Account;
import io.muster.provisioner.cloud.Cloud;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Does whatever one account's machines need next. Its owner, on one thread, feeds it journals, runs the results of its
 * calls, calls {@link #tick}, and writes its {@link #filings} to the log.
 */
public final class AccountWorker {
    private static final Duration LINGER_FOR_CALLS = Duration.ofMillis(15);

    private final Bench bench;
    private final Holds holds;
    private final Places places;
    private final Poller poller;
    private final Rounds rounds;
    private final Starting starting;
    private final Settling settling;
    private final Building building;
    private final Watching watching;
    private final LostInstances lost;
    private final Rebuilding rebuilding;
    private final Clearing clearing;
    /** When the account's settings last changed. What failed before then is worth trying at once. */
    private Instant mendedAt = Instant.EPOCH;

    private boolean stopping;

    public AccountWorker(Surroundings surroundings, Account account, Cloud cloud) {
        bench = new Bench(surroundings, account, cloud);
        holds = new Holds(bench);
        poller = new Poller(bench);
        rounds = new Rounds(bench);
        places = new Places(bench);
        starting = new Starting(bench, holds, places);
        Deletes deletes = new Deletes(bench);
        lost = new LostInstances(bench);
        settling = new Settling(bench, poller, deletes);
        building = new Building(bench, poller, lost);
        watching = new Watching(bench, lost);
        rebuilding = new Rebuilding(bench, poller, deletes, lost);
        clearing = new Clearing(bench, poller, deletes);
    }

    /** Whether the machine is, or may again be, a matter for a worker without a new request. */
    public static boolean isLive(Machine machine) {
        return Step.of(machine).action() != Step.Action.NONE;
    }

    /** Has the account swept for this installation's leftovers even if it has no machine now. */
    public void sweepFor(String installation) {
        rounds.learn(installation);
    }

    /** Takes over the account's changed settings, and gives all that waits a new chance. */
    public void reconnect(Account account, Cloud cloud) {
        bench.connect(account, cloud);
        rounds.observeSoon();
        tryAllAgain();
    }

    /** A paused account gets no creates or deletes. Its machines are suspended as they come to need one. */
    public void pause(boolean paused) {
        boolean resumes = bench.isPaused() && !paused;
        bench.pause(paused);
        if (resumes) {
            tryAllAgain();
        }
    }

    public Health health() {
        return bench.health();
    }

    /** What the last sweep found and left alone. */
    public List<String> strays() {
        return rounds.strays();
    }

    private void tryAllAgain() {
        mendedAt = bench.now();
        holds.probeSoon(Hold.Kind.values());
        for (Tracked machine : bench.machines.values()) {
            machine.notBefore = Instant.EPOCH;
            bench.wake(machine);
        }
    }

    public void update(Journal journal) {
        Machine after = journal.machine();
        Tracked machine = bench.machines.get(journal.name());
        if (machine != null && after != null) {
            react(machine.machine, after);
        }
        if (after == null
                || journal.frozen() != null
                || !isLive(after)
                || !after.account().equals(bench.account().name())) {
            if (machine != null) {
                forget(machine);
            }
            return;
        }
        if (machine == null) {
            machine = new Tracked(after);
            bench.machines.put(after.name(), machine);
        } else if (!machine.machine.equals(after)) {
            boolean sameStage = machine.machine.isIn(stage -> after.isIn(stage::equals));
            machine.machine = after;
            machine.notBefore = Instant.EPOCH;
            if (!sameStage && after.isIn(Stage::isLost)) {
                // The search that a retry asks for must not be answered by a list from before it.
                machine.dropLook();
            }
        }
        machine.actionable = journal.actionable().isPresent();
        if (after.attempt() != null) {
            rounds.learn(after.order().installation());
        }
        holds.update(machine);
        places.update(machine);
        bench.wake(machine);
    }

    /** Starts all that is due, and says when there will be more, unless a journal or a result comes first. */
    public Instant tick() {
        if (stopping) {
            List.copyOf(bench.machines.values()).forEach(starting::withdraw);
            return Instant.MAX;
        }
        holds.tick();
        Instant now = bench.now();
        for (Tracked due = bench.agenda.takeDue(now); due != null; due = bench.agenda.takeDue(now)) {
            advance(due);
        }
        bench.upkeep.admit(this::advance);
        places.admit(this::advance);
        bench.creates.admit(this::advance);
        bench.openings.admit(this::advance);
        poller.tick();
        rounds.tick();
        Instant resumes = bench.pace.pausedUntil().isAfter(now) ? bench.pace.pausedUntil() : Instant.MAX;
        return Collections.min(List.of(bench.agenda.next(), holds.next(), poller.next(), rounds.next(), resumes));
    }

    /** What waits to be written. It stays here until {@link #filed}, so a failed write can be repeated. */
    public List<Filing> filings() {
        return List.copyOf(bench.filings());
    }

    public boolean hasFilings() {
        return !bench.filings().isEmpty();
    }

    /** All of {@link #filings} are durable, and these are their machines' journals with them. */
    public void filed(Collection<Journal> journals) {
        bench.filed();
        journals.forEach(this::update);
    }

    /** Starts nothing more. Once it {@link #isQuiet is quiet}, no outcome is left unknown. */
    public void stop() {
        stopping = true;
    }

    /** How long {@link #filings} may wait for more. */
    public Duration linger() {
        return Durations.longer(
                bench.pace.linger(bench.now()), bench.hasCallsInFlight() ? LINGER_FOR_CALLS : Duration.ZERO);
    }

    public boolean isQuiet() {
        return bench.isQuiet();
    }

    /** What a change in one machine means for the whole account. */
    private void react(Machine before, Machine after) {
        Trouble trouble = after.trouble();
        if (trouble != null && trouble.verdict() instanceof Verdict.Retry retry && !trouble.equals(before.trouble())) {
            Category category = retry.diagnosis().category();
            if (category == Category.THROTTLED) {
                bench.pace.throttled(trouble);
            } else if (category == Category.CREDENTIALS) {
                bench.cloud().distrustSession(after.urged() ? retry.at() : trouble.at());
            }
        }
        Trouble setback = after.setback();
        if (setback != null && isNewRefusalOfPlace(setback, before.setback())) {
            places.refused(after.activeSpec(), setback.failure().placement());
        }
        if (before.order().destroy() && before.attempt() != null && after.attempt() == null) {
            holds.probeSoon(Hold.Kind.QUOTA, Hold.Kind.CAPACITY);
        }
    }

    private static boolean isNewRefusalOfPlace(Trouble setback, @Nullable Trouble before) {
        boolean known = before != null && before.id() == setback.id() && before.verdict() != null;
        return !known
                && setback.verdict() != null
                && setback.verdict().diagnosis().category() == Category.CAPACITY;
    }

    private void forget(Tracked machine) {
        bench.machines.remove(machine.name);
        bench.agenda.remove(machine);
        bench.openings.forget(machine);
        bench.creates.forget(machine);
        bench.upkeep.forget(machine);
        poller.forget(machine);
        holds.forget(machine);
        places.forget(machine);
    }

    private void advance(Tracked machine) {
        if (machine.busy || !machine.actionable) {
            return;
        }
        places.update(machine);
        Step step = Step.of(machine.machine);
        if (step.action() != Step.Action.CREATE) {
            // The fold has turned down any attempt that it opened, since a request overtook it.
            machine.unsentToken = null;
        }
        bench.guard(machine, () -> {
            if (!givesUp(machine, step) && isDue(machine, step)) {
                take(machine, step);
            }
        });
        if (!machine.busy) {
            bench.upkeep.leave(machine);
            if (!bench.creates.isQueued(machine)) {
                bench.openings.leave(machine);
            }
        }
    }

    private void take(Tracked machine, Step step) {
        switch (step.action()) {
            case START, PROBE -> starting.open(machine);
            case CREATE -> starting.send(machine);
            case SETTLE -> settling.advance(machine);
            case AWAIT_INSTANCE -> building.advance(machine);
            case OBSERVE -> {
                if (machine.machine.isIn(Stage::isLost)) {
                    lost.advance(machine);
                } else {
                    watching.advance(machine);
                }
            }
            case DELETE -> {
                if (machine.machine.isIn(Stage::isLost)) {
                    rebuilding.advance(machine);
                } else {
                    clearing.advance(machine);
                }
            }
            case FINISH_DESTROY -> bench.report(machine, new Report.MachineDestroyed());
            case CLASSIFY, NONE -> {}
        }
    }

    private boolean isDue(Tracked machine, Step step) {
        if (step.action() == Step.Action.PROBE && !holds.lets(machine)) {
            return false;
        }
        Trouble trouble = machine.machine.trouble();
        boolean waitIsOver = trouble == null
                || (trouble.verdict() instanceof Verdict.Suspend
                        && (trouble.at().isBefore(mendedAt) || machine.pass != null));
        // Without a trouble the step's time is another service's clock, which may be ahead of ours.
        Instant at = waitIsOver ? machine.notBefore : Times.later(step.at(), machine.notBefore);
        if (at.isAfter(bench.now())) {
            bench.agenda.add(machine, at);
            return false;
        }
        return true;
    }

    private boolean givesUp(Tracked machine, Step step) {
        Optional<Instant> deadline = machine.machine.givesUpAt();
        if (deadline.isEmpty()
                || !Set.of(Step.Action.START, Step.Action.PROBE, Step.Action.AWAIT_INSTANCE)
                        .contains(step.action())) {
            return false;
        }
        if (deadline.get().isAfter(bench.now())) {
            bench.agenda.add(machine, deadline.get());
            return false;
        }
        Trouble last = machine.machine.trouble();
        CloudError error = last != null
                ? last.failure().error()
                : Finding.GAVE_UP.error(Operation.CREATE, "The machine was not running when its giveUpAfter passed.");
        if (machine.machine.attempt() != null) {
            bench.fail(machine, Activity.WAIT, error, Outcome.EXISTS);
        } else {
            Failure failure = new Failure(
                    Activity.WAIT,
                    error,
                    Outcome.NONE,
                    machine.machine.candidates().get(0),
                    Map.of());
            bench.report(
                    machine, new Report.ProvisionFailed(machine.machine.order().revision(), null, failure));
        }
        return true;
    }
}
