package io.muster.core.policy;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Activity;
import io.muster.core.event.Decision;
import io.muster.core.event.Evidence;
import io.muster.core.event.Failure;
import io.muster.core.event.Hold;
import io.muster.core.event.Outcome;
import io.muster.core.lifecycle.Budget;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.spec.Placement;
import io.muster.core.spec.PowerAction;
import io.muster.core.text.Durations;
import io.muster.core.text.Named;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The decisions that can be made on one diagnosed failure. {@link DecisionRules} chooses among them. */
record Decisions(
        Machine machine, Trouble trouble, Diagnosis diagnosis, Policy policy, Instant now, RandomGenerator random) {
    /** A cloud's {@code Retry-After} is obeyed up to this, so that one absurd header cannot strand a machine. */
    private static final Duration MAX_RETRY_AFTER = Duration.ofHours(1);

    Failure failure() {
        return trouble.failure();
    }

    Evidence evidence() {
        return failure().evidenceOrNone();
    }

    Decisions with(Diagnosis other) {
        return new Decisions(machine, trouble, other, policy, now, random);
    }

    /** The same decisions, which then say what evidence led to them. */
    Decisions because(String evidence) {
        return with(diagnosis.withEvidence(evidence));
    }

    /** Whether the machine may be moved, failed or skipped: not while it is only looked after, is in service, or may have an instance unknown to us. */
    boolean isFree() {
        return !failure().during().isUpkeep() && !machine.isIn(stage -> stage == Stage.UNKNOWN || stage.isInService());
    }

    /** What a healthy instance still lacks, such as a public address, is no easier to get for another size or zone. */
    boolean mayMove() {
        return isFree() && failure().during() != Activity.FINISH;
    }

    /** Empty if it may not move, or has tried every placement that {@code helps}. */
    Optional<Decision> moveToFirst(Predicate<Placement> helps) {
        Budget budget = machine.budget();
        return machine.choices().placementsExcept(budget.ruledOut()).stream()
                .filter(placement -> mayMove()
                        && !placement.equals(failure().placement())
                        && !budget.tried().contains(placement))
                .filter(helps)
                .findFirst()
                .map(placement -> retry(now, placement, null));
    }

    /** A retry in the same place, unless the category's policy has none left. */
    Optional<Decision> retry() {
        return nextTry(diagnosis.category()).map(this::retryAt);
    }

    Decision retryAt(Instant at) {
        return retry(at, failure().placement(), null);
    }

    Decision retry(Instant at, Placement placement, @Nullable List<Placement> ruledOut) {
        return new Decision.RetryScheduled(trouble.id(), diagnosis, at, placement, ruledOut);
    }

    /** Empty if that section of the policy has no retry left. */
    Optional<Instant> nextTry(Named section) {
        return nextTry(policy.of(machine.account(), section));
    }

    Optional<Instant> nextTry(RetryPolicy retries) {
        Budget.Streak streak = machine.budget().streak(diagnosis.category(), now);
        if (!retries.allowsRetry(streak, now)) {
            return Optional.empty();
        }
        Duration asked =
                Durations.shorter(requireNonNullElse(failure().error().retryAfter(), Duration.ZERO), MAX_RETRY_AFTER);
        return Optional.of(now.plus(Durations.longer(retries.delay(streak.failures(), random), asked)));
    }

    Decision suspendMachine() {
        return suspend(Hold.machine(machine.account(), machine.name()));
    }

    Decision suspend(Hold hold) {
        return new Decision.ProvisionSuspended(
                trouble.id(),
                diagnosis,
                hold,
                policy.of(machine.account(), diagnosis.category())
                        .probeIntervalAfter(machine.budget().suspensions()));
    }

    Decision skip() {
        return new Decision.ProvisionSkipped(trouble.id(), diagnosis);
    }

    Decision abandon() {
        return new Decision.ProvisionAbandoned(trouble.id(), diagnosis);
    }

    /** For when the rule's advice would promise a retry that is not coming. */
    Decision abandon(String advice) {
        return with(diagnosis.withAdvice(advice.replace("%s", machine.name()))).abandon();
    }

    Decision abandonChange() {
        Optional<PowerAction> action = failure()
                .during()
                .powerAction()
                .or(() -> Optional.ofNullable(machine.attempt())
                        .filter(attempt -> attempt.power().off() && failure().during() == Activity.WAIT)
                        .map(any -> PowerAction.START));
        if (Finding.NOT_RUNNING.code().equals(failure().error().code())) {
            return abandon();
        }
        if (action.isPresent()) {
            boolean inDoubt = action.get() == PowerAction.REBOOT && failure().outcome() == Outcome.UNKNOWN;
            return abandon((inDoubt ? "It may or may not have been rebooted." : "The instance is kept as it is.")
                    + " `muster " + action.get().id() + " %s` tries again.");
        }
        return abandon(
                "The instance is kept, without the change. Apply a corrected spec, try again with `muster retry %s`,"
                        + " or rebuild it with `--replace`.");
    }
}
