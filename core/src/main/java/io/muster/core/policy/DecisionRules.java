package io.muster.core.policy;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Limit;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Decision;
import io.muster.core.event.Failure;
import io.muster.core.event.Hold;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.Placement;
import io.muster.core.spec.WhenBusy;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Chooses the decision on one diagnosed failure, by its category and the evidence that came with it. */
record DecisionRules(Decisions may) {
    Decision decide() {
        Failure failure = may.failure();
        if (failure.during() == Activity.RUN) {
            return may.abandon(Diagnosis.LOST_INSTANCE + " If it is really gone, `muster retry %s` builds another.");
        }
        if (may.machine().isIn(Stage.RUNNING::equals) && !failure.during().isUpkeep()) {
            return may.abandonChange();
        }
        if (failure.during() == Activity.WAIT) {
            return may.abandon("Its giveUpAfter passed: `muster retry %s` starts again.");
        }
        if (Finding.PAUSED.code().equals(failure.error().code())) {
            return may.suspend(Hold.paused(may.machine().account()));
        }
        if (Finding.STRAY.code().equals(failure.error().code())) {
            return may.suspendMachine();
        }
        String fullQuota = may.evidence().fullQuota();
        if (fullQuota != null
                && may.diagnosis().weak()
                && may.diagnosis().wantsChecks()
                && !Boolean.FALSE.equals(may.evidence().namesExist())) {
            return new DecisionRules(may.with(asQuota(fullQuota))).onQuota();
        }
        return switch (may.diagnosis().category()) {
            case TRANSIENT, THROTTLED, PERMISSION, UNKNOWN ->
                may.retry().or(this::moveToWhereItWorks).orElseGet(may::suspendMachine);
            case CONFLICT -> onConflict();
            case CAPACITY -> onCapacity();
            case QUOTA -> onQuota();
            case CREDENTIALS -> onCredentials();
            case MISSING, INVALID -> new FinalErrorRules(may).decide();
        };
    }

    private Diagnosis asQuota(String resource) {
        return new Diagnosis(
                Category.QUOTA,
                may.diagnosis().rule(),
                "Raise the quota of " + resource + ", or free some of it. The machine resumes by itself.",
                new Limit(resource, null, null),
                true,
                true,
                null,
                "The cloud's usage figures leave no room in the quota of " + resource + ".");
    }

    private Optional<Decision> moveToWhereItWorks() {
        return Optional.ofNullable(may.evidence().worksIn())
                .flatMap(other -> may.because("A machine like this one has just been built as " + other + ".")
                        .moveToFirst(other::equals));
    }

    private Decision onConflict() {
        if (may.machine().order().spec().whenBusy() != WhenBusy.SKIP || !may.isFree()) {
            return may.retry().orElseGet(may::suspendMachine);
        }
        return may.failure().during() == Activity.PREPARE
                ? may.skip()
                : may.retry().orElseGet(may::skip);
    }

    private Decision onCapacity() {
        if (may.failure().during() == Activity.START) {
            return may.suspend(Hold.capacity(
                    may.machine().activeSpec(),
                    requireNonNull(may.machine().attempt()).placement()));
        }
        if (!may.mayMove()) {
            return may.retry().orElseGet(may::suspendMachine);
        }
        return may.moveToFirst(placement -> true)
                .orElseGet(() -> may.suspend(
                        Hold.capacity(may.machine().activeSpec(), may.failure().placement())));
    }

    private Decision onQuota() {
        List<String> sizes = may.machine().choices().sizes();
        String failedSize = may.failure().placement().size();
        Predicate<Placement> hasLaterSize = placement -> failedSize != null
                && placement.size() != null
                && sizes.indexOf(placement.size()) > sizes.indexOf(failedSize);
        return may.moveToFirst(hasLaterSize.and(placement -> may.diagnosis().anotherSizeMayHelp()))
                .or(may::retry)
                .orElseGet(() -> may.suspend(Hold.quota(may.machine().account(), exhausted())));
    }

    /** An error may say only "vcpus" to a machine that needs "spot vcpus". Of such names, the longest says most. */
    private String exhausted() {
        Limit limit = may.diagnosis().limit();
        if (limit == null) {
            return "unnamed";
        }
        return may.failure().demand().keySet().stream()
                .filter(name ->
                        !may.failure().demand().containsKey(limit.resource()) && name.endsWith(" " + limit.resource()))
                .max(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .orElse(limit.resource());
    }

    /** Only a refused login stops the account. It is not repeated, since that may lock the user out. */
    private Decision onCredentials() {
        if (may.failure().error().operation() == Operation.AUTHENTICATE) {
            return may.suspend(Hold.credentials(may.machine().account()));
        }
        Decisions judged = Boolean.TRUE.equals(may.evidence().loginWorks())
                ? may.with(
                                may.diagnosis()
                                        .withAdvice(
                                                "The account's login works. Check that the account may use this region and service. The machine resumes by itself."))
                        .because("A fresh login worked, so the account's other machines go on.")
                : may;
        return may.retry()
                .orElseGet(() -> judged.suspend(Hold.refusedCalls(may.machine().account())));
    }
}
