package io.muster.core.lifecycle;

import io.muster.core.diagnosis.Category;
import io.muster.core.event.Activity;
import io.muster.core.event.Decision;
import io.muster.core.event.Hold;
import io.muster.core.spec.Placement;
import java.util.List;

/** The part of {@link Fold} for the classifier's decisions. */
final class DecisionFold {
    private DecisionFold() {}

    static boolean apply(Draft machine, Decision decision) {
        Verdict verdict = Verdict.of(decision, machine.now);
        boolean givesUp = verdict instanceof Verdict.Abandon || verdict instanceof Verdict.Skip;
        Trouble setback = machine.setback;
        Trouble snag = machine.snag;
        if (setback != null && answers(decision, setback)) {
            machine.setback = setback.answered(verdict);
            if (decision instanceof Decision.RetryScheduled retry && retry.ruledOut() != null) {
                ruleOut(machine, retry.ruledOut(), setback, retry.diagnosis().category());
            } else {
                machine.budget = machine.budget.after(setback, verdict);
            }
            machine.urged &= verdict instanceof Verdict.Retry;
            // A running instance may wait for its address. Half of one must not hold resources through a long wait.
            boolean waitsHalfMade = verdict instanceof Verdict.Suspend suspend
                    && suspend.hold().kind() != Hold.Kind.PAUSED
                    && setback.failure().during() == Activity.ASSEMBLE;
            if (machine.isIn(Stage.BUILDING) && (givesUp || waitsHalfMade || moves(setback, verdict))) {
                machine.enter(Stage.CONDEMNED);
            } else if (machine.isIn(Stage.ADOPTING) && givesUp) {
                machine.enter(Stage.RELEASING);
            } else if (machine.isIn(Stage::isChanging) && givesUp) {
                ChangesInPlace.giveUp(machine);
            }
            return true;
        }
        if (snag != null && answers(decision, snag) && !givesUp) {
            machine.snag = snag.answered(verdict);
            machine.budget = machine.budget.after(snag, verdict);
            return true;
        }
        return !givesUp && new VolumeFold(machine).answer(decision, verdict);
    }

    private static void ruleOut(Draft machine, List<Placement> patterns, Trouble setback, Category category) {
        patterns.stream()
                .filter(pattern -> !machine.budget.ruledOut().contains(pattern))
                .forEachOrdered(pattern ->
                        machine.passOver(pattern, setback.failure().error().message()));
        machine.budget = machine.budget.rulingOut(patterns, setback, category);
    }

    static boolean answers(Decision decision, Trouble trouble) {
        return trouble.id() == decision.failure() && trouble.verdict() == null;
    }

    private static boolean moves(Trouble trouble, Verdict verdict) {
        return verdict instanceof Verdict.Retry retry
                && retry.placement() != null
                && !retry.placement().equals(trouble.failure().placement());
    }
}
