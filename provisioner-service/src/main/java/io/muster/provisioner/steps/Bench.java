package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Failure;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.AzureOptions;
import io.muster.core.spec.Build;
import io.muster.core.spec.Secret;
import io.muster.provisioner.cloud.Account;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.CloudException;
import io.muster.provisioner.cloud.Job;
import io.muster.provisioner.cloud.Scrubber;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every step works with: the account's cloud, the agenda, and the reports that wait to be written. */
final class Bench {
    private static final System.Logger LOG = System.getLogger(Bench.class.getName());
    private static final Duration AFTER_BUG = Duration.ofSeconds(30);

    final Surroundings surroundings;
    final Agenda agenda = new Agenda();
    final Pace pace = new Pace();
    final Map<String, Tracked> machines = new LinkedHashMap<>();

    /** A machine is in here from resolving its names until its create is answered. */
    final Lane openings = new Lane(() -> pace.openings(now()));

    /** The calls of those machines have their own lane, so that they never delay settling, observing or deleting. */
    final Lane creates = new Lane(pace::concurrency);

    final Lane upkeep = new Lane(() -> pace.slots(now()));

    private final List<Filing> filings = new ArrayList<>();
    private final List<Runnable> afterFiling = new ArrayList<>();
    private Account account;
    private Cloud cloud;
    private boolean paused;
    private Health health;
    private int callsInFlight;

    Bench(Surroundings surroundings, Account account, Cloud cloud) {
        this.surroundings = surroundings;
        this.account = account;
        this.cloud = cloud;
        health = Health.unchecked(surroundings.clock().instant());
        pace.limitTo(account.concurrency());
    }

    void connect(Account changed, Cloud connected) {
        account = changed;
        cloud = connected;
        health = Health.unchecked(now());
        pace.limitTo(changed.concurrency());
    }

    void pause(boolean wanted) {
        paused = wanted;
    }

    boolean isPaused() {
        return paused;
    }

    Health health() {
        return health;
    }

    /** Notes how a login or list call ended. */
    void checked(@Nullable CloudError failure) {
        health = health.after(failure, now());
    }

    Account account() {
        return account;
    }

    Cloud cloud() {
        return paused ? new PausedCloud(account.name(), cloud) : cloud;
    }

    Instant now() {
        return surroundings.clock().instant();
    }

    void wake(Tracked machine) {
        if (machine.equals(machines.get(machine.name))) {
            agenda.add(machine, now());
        }
    }

    /** Runs a call off this thread, and then one of the two handlers on it. */
    <T> void call(
            Operation operation, Function<Cloud, T> call, Consumer<T> succeeded, Consumer<CloudException> failed) {
        Cloud connected = cloud();
        callsInFlight++;
        surroundings.calls().execute(() -> {
            Runnable result;
            try {
                T value = call.apply(connected);
                result = () -> {
                    pace.succeeded();
                    succeeded.accept(value);
                };
            } catch (RuntimeException e) {
                CloudException failure = e instanceof CloudException known ? known : unexpected(operation, e);
                result = () -> failed.accept(failure);
            }
            Runnable handler = result;
            surroundings.results().execute(() -> {
                callsInFlight--;
                handler.run();
            });
        });
    }

    /** A call for one machine, which is busy meanwhile. It may have changed by the time that a handler runs. */
    <T> void call(
            Tracked machine,
            Operation operation,
            Function<Cloud, T> call,
            Consumer<T> succeeded,
            Consumer<CloudException> failed) {
        machine.busy = true;
        call(
                operation,
                call,
                value -> after(machine, () -> succeeded.accept(value)),
                failure -> after(machine, () -> failed.accept(failure)));
    }

    /** A call about the machine's open attempt, made only under the identity that the attempt was opened with. */
    <T> void callAbout(
            Tracked machine,
            Operation operation,
            BiFunction<Cloud, Job, T> call,
            Consumer<T> succeeded,
            Consumer<CloudException> failed) {
        Job job = job(machine.machine, machine.attempt(), operation);
        // A look from before the call says nothing about its effect.
        machine.dropLook();
        machine.notes().lastCall = now();
        call(
                machine,
                operation,
                connected -> {
                    CloudError changed = identityError(job.launch(), connected.identity(), operation);
                    if (changed != null) {
                        throw new CloudException(changed, Outcome.NONE);
                    }
                    return call.apply(connected, job);
                },
                succeeded,
                failed);
    }

    static @Nullable CloudError identityError(Launch launch, String identity, Operation operation) {
        return launch.identity().equals(identity)
                ? null
                : Finding.IDENTITY_CHANGED.error(
                        operation,
                        "The attempt was made in " + launch.identity() + ", and the account now leads to " + identity
                                + ".");
    }

    /** Keeps a bug in one machine's step from stopping the account's others. */
    void guard(Tracked machine, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.ERROR, "A step failed for machine " + machine.name, e);
            machine.notBefore = now().plus(AFTER_BUG);
            agenda.add(machine, machine.notBefore);
        }
    }

    void report(Tracked machine, Report... reports) {
        report(machine, machine.machine, reports);
    }

    /** {@code basis} is the machine as it was when the step began. */
    void report(Tracked machine, Machine basis, Report... reports) {
        machine.busy = true;
        file(new Filing(machine.name, basis.order().uid(), List.of(reports)), () -> machine.busy = false);
    }

    /** {@code then} runs once the filing is durable. */
    void file(Filing filing, Runnable then) {
        filings.add(filing);
        afterFiling.add(then);
    }

    /** All filings are durable. */
    void filed() {
        List<Runnable> due = List.copyOf(afterFiling);
        filings.clear();
        afterFiling.clear();
        due.forEach(Runnable::run);
    }

    /** Reports a failure of the open attempt, unless the machine is already suspended for the same. */
    void fail(Tracked machine, Activity during, CloudError error, Outcome outcome) {
        boolean changesNothing = during.isUpkeep() || during == Activity.FINISH || during == Activity.ASSEMBLE;
        if (!changesNothing || !isOldNews(machine, during, withoutSecrets(machine, error))) {
            report(machine, failure(machine, during, error, outcome));
        }
    }

    /** If so, the step is put off until the next probe. This is what keeps a long wait from filling the log. */
    boolean isOldNews(Tracked machine, Activity during, CloudError error) {
        Trouble standing = during.isUpkeep() ? machine.machine.snag() : machine.machine.setback();
        if (standing != null
                && standing.verdict() instanceof Verdict.Suspend suspend
                && error.repeats(standing.failure().error())) {
            machine.notBefore = suspend.probeAfter(now());
            wake(machine);
            return true;
        }
        return false;
    }

    Report failure(Tracked machine, Activity during, CloudError error, Outcome outcome) {
        Launch launch = machine.attempt().launch();
        return new Report.ProvisionFailed(
                machine.machine.order().revision(),
                machine.attempt().token(),
                new Failure(during, withoutSecrets(machine, error), outcome, launch.placement(), launch.demand()));
    }

    /** An adapter masks what a request held. A fault that a later read shows can quote the machine's secrets too. */
    CloudError withoutSecrets(Tracked machine, CloudError error) {
        Build build = machine.machine.activeSpec().build();
        Secret password = build.options() instanceof AzureOptions azure ? azure.adminPassword() : null;
        return Scrubber.scrub(
                error,
                Stream.concat(Stream.ofNullable(build.userData()), Stream.ofNullable(password))
                        .flatMap(secret -> surroundings.secrets().apply(secret).stream())
                        .toList());
    }

    List<Filing> filings() {
        return filings;
    }

    boolean hasCallsInFlight() {
        return callsInFlight > 0;
    }

    boolean isQuiet() {
        return callsInFlight == 0 && filings.isEmpty();
    }

    private void after(Tracked machine, Runnable handler) {
        machine.busy = false;
        creates.leave(machine);
        upkeep.leave(machine);
        guard(machine, handler);
        wake(machine);
    }

    Job job(Machine machine, Attempt attempt, Operation operation) {
        return new Job(
                machine.order().installation(),
                attempt.token(),
                machine.name(),
                requireNonNullElse(attempt.formerSpec(), machine.order().spec()),
                attempt.launch(),
                attempt.instance() == null ? null : attempt.instance().id(),
                secret -> surroundings
                        .secrets()
                        .apply(secret)
                        .orElseThrow(() -> CloudException.of(
                                Finding.WRONG_KEY,
                                operation,
                                "The spec's secrets were sealed with another key than this provisioner's.")));
    }

    private static CloudException unexpected(Operation operation, RuntimeException bug) {
        LOG.log(System.Logger.Level.ERROR, "A cloud call failed in an unexpected way", bug);
        // The exception's message could quote a request, and this goes into status.
        return new CloudException(
                Finding.BUG.error(
                        operation,
                        "The provisioner failed with " + bug.getClass().getSimpleName() + "."),
                Outcome.UNKNOWN);
    }
}
