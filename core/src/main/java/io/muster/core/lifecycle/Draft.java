package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Activity;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Refit;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A machine while one event is being folded into it. */
final class Draft {
    final Instant now;
    Order order;

    @Nullable
    Order successor;

    int attempts;

    @Nullable
    Attempt attempt;

    @Nullable
    Trouble setback;

    @Nullable
    Trouble snag;

    Budget budget;
    boolean urged;
    boolean destroyed;

    private final Machine before;

    Draft(Machine machine, Instant now) {
        this.now = now;
        before = machine;
        order = machine.order();
        successor = machine.successor();
        attempts = machine.attempts();
        attempt = machine.attempt();
        setback = machine.setback();
        snag = machine.snag();
        budget = machine.budget();
        urged = machine.urged();
        destroyed = machine.phase() == Phase.DESTROYED;
    }

    static Machine fresh(String name, Order order, Instant now) {
        Phase phase = order.destroy() ? Phase.DESTROYING : Phase.PENDING;
        return new Machine(name, order, null, phase, now, 0, null, null, null, Budget.FRESH, false);
    }

    boolean isIn(Stage... stages) {
        return attempt != null && List.of(stages).contains(attempt.stage());
    }

    boolean isOutdated() {
        return attempt != null && !attempt.outdatedKeys(order.spec()).isEmpty();
    }

    void enter(Stage stage) {
        Attempt open = requireNonNull(attempt);
        if (open.stage() != stage) {
            attempt = open.entering(stage, now);
            snag = null;
        }
    }

    /** Has a running instance follow its new spec, if only its cloud's own key has changed and the cloud can. */
    void refit() {
        Attempt running = requireNonNull(attempt);
        MachineSpec former = running.formerSpec();
        MachineSpec wanted = order.spec();
        if (former == null
                || !running.outdatedKeys(wanted).equals(List.of(wanted.cloud().id()))) {
            return;
        }
        String state = requireNonNull(running.instance()).state();
        Refit refit = wanted.build().options().refitFrom(former.build().options(), state);
        if (refit == Refit.RECONFIGURE) {
            attempt = running.madeFrom(null);
            enter(Stage.BUILDING);
        } else if (refit == Refit.REACQUIRE && !wanted.protect()) {
            enter(Stage.CONDEMNED);
        }
    }

    void forgive() {
        setback = null;
        budget = Budget.FRESH;
    }

    Machine finish() {
        if (destroyed && successor != null) {
            return fresh(before.name(), successor, now);
        }
        Phase phase = phase();
        Instant since = phase == before.phase() ? before.since() : now;
        return new Machine(
                before.name(), order, successor, phase, since, attempts, attempt, setback, snag, budget, urged);
    }

    private Phase phase() {
        if (order.destroy()) {
            return destroyed ? Phase.DESTROYED : Phase.DESTROYING;
        }
        if (isIn(Stage.RUNNING)) {
            return Phase.PROVISIONED;
        }
        if (setback != null
                && setback.failure().during() == Activity.RUN
                && !(setback.verdict() instanceof Verdict.Retry)) {
            return setback.verdict() == null ? Phase.PROVISIONED : Phase.FAILED;
        }
        if (attempt == null) {
            return setback == null ? Phase.PENDING : phaseOf(setback);
        }
        // A machine is not called failed or suspended while its attempt may still hold resources.
        Trouble inTheWay = snag != null ? snag : isIn(Stage.BUILDING) ? setback : null;
        return inTheWay == null ? Phase.PROVISIONING : phaseOf(inTheWay);
    }

    private static Phase phaseOf(Trouble trouble) {
        Verdict verdict = trouble.verdict();
        if (verdict instanceof Verdict.Retry) {
            return Phase.RETRYING;
        }
        if (verdict instanceof Verdict.Suspend) {
            return Phase.SUSPENDED;
        }
        if (verdict instanceof Verdict.Skip) {
            return Phase.SKIPPED;
        }
        return verdict == null ? Phase.PROVISIONING : Phase.FAILED;
    }
}
