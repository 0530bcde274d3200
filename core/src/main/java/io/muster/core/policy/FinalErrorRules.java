package io.muster.core.policy;

import static java.util.stream.Collectors.joining;

import io.muster.core.diagnosis.Category;
import io.muster.core.event.Decision;
import io.muster.core.event.Evidence;
import io.muster.core.lifecycle.Budget;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.Choices;
import io.muster.core.spec.Placement;
import io.muster.core.text.Durations;
import io.muster.core.text.Named;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides on an error that is called {@code missing} or {@code invalid}. The first of these that applies counts:
 *
 * <ol>
 *   <li>The cloud may not know yet of something new: retry for as long as the rule says.
 *   <li>A like machine has just been built: try elsewhere, or wait and probe.
 *   <li>The spec lists a size or place that is not ruled out: pass this one over.
 *   <li>The policy has a retry left, for the category or for a {@link Doubt}: start again from the first choice.
 *   <li>Fail.
 * </ol>
 *
 * A lookup that does not find what the spec names removes every doubt, and so the first two.
 */
record FinalErrorRules(Decisions may) {
    private static final String LIKE_BUILT = "A machine like this one was built here within the last hour.";

    Decision decide() {
        if (may.isFree()) {
            return whileSettling()
                    .or(this::likeAnother)
                    .or(this::passOver)
                    .or(this::again)
                    .orElseGet(this::fail);
        }
        boolean changes =
                may.machine().isIn(Stage::isChanging) && !may.failure().during().isUpkeep();
        return changes
                ? whileSettling().or(this::again).orElseGet(may::abandonChange)
                : may.retry().orElseGet(may::suspendMachine);
    }

    private Optional<Decision> whileSettling() {
        Duration within = may.diagnosis().settlesWithin();
        if (within == null || lookupFailed()) {
            return Optional.empty();
        }
        Decisions settling = may.because("The cloud may say this for up to " + Durations.format(within)
                + " of something that has just been made.");
        return may.nextTry(
                        may.policy().of(may.machine().account(), Doubt.EXISTS).endingAfter(within))
                .map(settling::retryAt);
    }

    private Optional<Decision> likeAnother() {
        if (may.evidence().likeBuilt() != Evidence.Age.WITHIN_THE_HOUR || lookupFailed()) {
            return Optional.empty();
        }
        Decisions waiting = may.with(may.diagnosis()
                        .withAdvice("Muster keeps trying, since the same request has just worked. If it lasts: "
                                + may.diagnosis().advice()))
                .because(LIKE_BUILT);
        return Optional.of(waiting.moveToFirst(any -> true)
                .or(() -> may.nextTry(Doubt.WEAK).map(waiting::retryAt))
                .orElseGet(waiting::suspendMachine));
    }

    private Optional<Decision> passOver() {
        if (!may.mayMove()) {
            return Optional.empty();
        }
        Budget budget = may.machine().budget();
        Placement blamed = Blame.of(may.machine(), may.failure());
        List<Placement> ruledOut = Stream.concat(budget.ruledOut().stream(), Stream.of(blamed))
                .distinct()
                .toList();
        // One that lacked only capacity or quota comes last. Going back to it is how the machine comes to wait for it.
        return choices().placementsExcept(ruledOut).stream()
                .min(Comparator.comparing(budget.tried()::contains))
                .map(next -> may.because("The spec lists others, so " + blamed.describeAsPattern() + " is passed over.")
                        .retry(may.now(), next, ruledOut));
    }

    private Optional<Decision> again() {
        Optional<Decision> usual = again(may, may.diagnosis().category());
        if (lookupFailed()) {
            return usual;
        }
        if (may.diagnosis().category() == Category.MISSING
                && Boolean.TRUE.equals(may.evidence().namesExist())) {
            return again(may.because("All that the spec names exists when it is looked up."), Doubt.EXISTS)
                    .or(() -> usual);
        }
        if (may.evidence().likeBuilt() != null) {
            return usual.or(
                    () -> again(may.because("A machine like this one has been built here before."), Doubt.WEAK));
        }
        return may.diagnosis().weak()
                ? usual.or(() -> again(may.because("No rule knows this error for certain."), Doubt.WEAK))
                : usual;
    }

    private Optional<Decision> again(Decisions explained, Named section) {
        boolean hasChoice = may.mayMove() && choices().placements().size() > 1;
        return may.nextTry(section)
                .map(at ->
                        hasChoice ? explained.retry(at, choices().firstPlacement(), List.of()) : explained.retryAt(at));
    }

    private Decision fail() {
        int tries = may.machine()
                        .budget()
                        .streak(may.diagnosis().category(), may.now())
                        .failures()
                + 1;
        String evidence = Stream.of(
                        lookupFailed() ? "A lookup did not find what the spec asks for." : "",
                        may.mayMove() && choices().placements().size() > 1
                                ? "None of the listed sizes and places can work."
                                : "",
                        tries > 1 && !lookupFailed()
                                ? "The cloud said so " + tries
                                        + " times in a row, and no machine like this one has just been built."
                                : "")
                .filter(sentence -> !sentence.isEmpty())
                .collect(joining(" "));
        return (evidence.isEmpty() ? may : may.because(evidence)).abandon();
    }

    /** One lookup can be wrong too, so it counts only for an error that it bears out, or that is its own. */
    private boolean lookupFailed() {
        return Boolean.FALSE.equals(may.evidence().namesExist())
                && (may.diagnosis().category() == Category.MISSING
                        || may.failure().error().isFailedLookup());
    }

    private Choices choices() {
        return may.machine().choices();
    }
}
