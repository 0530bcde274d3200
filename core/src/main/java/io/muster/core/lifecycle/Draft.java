package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.Activity;
import io.muster.core.event.DeleteReason;
import io.muster.core.spec.Placement;
import io.muster.core.spec.PowerAction;
import io.muster.core.text.Texts;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A machine while one event is being folded into it. */
final class Draft {
    /** Older ones are forgotten, and so never deleted. */
    private static final int MOST_SPARED = 16;

    private static final int MOST_PASSED_OVER = 16;
    private static final int LONGEST_REASON = 300;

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
    boolean over;
    List<Attempt> spared;

    @Nullable
    Obstacle obstacle;

    List<PassedOver> passedOver;
    List<String> sizes;
    List<KeptVolume> volumes;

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
        spared = machine.spared();
        obstacle = machine.obstacle();
        passedOver = machine.passedOver();
        sizes = machine.sizes();
        volumes = machine.volumes();
        over = machine.phase().isOver();
    }

    static Machine fresh(String name, Order order, Instant now, List<KeptVolume> volumes) {
        Phase phase = order.ends() ? ending(order, false) : Phase.PENDING;
        return new Machine(
                name,
                order,
                null,
                phase,
                now,
                0,
                null,
                null,
                null,
                Budget.FRESH,
                false,
                List.of(),
                null,
                List.of(),
                List.of(),
                volumes);
    }

    boolean isIn(Stage... stages) {
        return attempt != null && List.of(stages).contains(attempt.stage());
    }

    boolean isIn(Predicate<Stage> stage) {
        return attempt != null && stage.test(attempt.stage());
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

    /** The lost instance is to make way for a new one. Protection counts if the machine had it at any time since. */
    void rebuild(boolean wasProtected) {
        Attempt lost = requireNonNull(attempt);
        boolean keepsData = wasProtected || order.spec().protect() || lost.wish() == DeleteReason.REBUILD_PROTECTED;
        attempt = lost.wishedAway(keepsData ? DeleteReason.REBUILD_PROTECTED : DeleteReason.REBUILD);
        enter(Stage.REBUILDING);
    }

    /** Remembers the open attempt, with the spec that says which parts it has. */
    void spare() {
        Attempt lost = requireNonNull(attempt);
        spared = Stream.concat(
                        spared.stream(), Stream.of(lost.madeFrom(requireNonNullElse(lost.formerSpec(), order.spec()))))
                .skip(Math.max(0, spared.size() + 1 - MOST_SPARED))
                .toList();
    }

    /** Keeps the latest reason for each pattern. */
    void passOver(Placement pattern, String reason) {
        List<PassedOver> others = passedOver.stream()
                .filter(earlier -> !earlier.pattern().equals(pattern))
                .toList();
        passedOver = Stream.concat(
                        others.stream(), Stream.of(new PassedOver(pattern, Texts.line(reason, LONGEST_REASON))))
                .skip(Math.max(0, others.size() + 1 - MOST_PASSED_OVER))
                .toList();
    }

    /** The instance has just come up, or has another check. */
    void restartChecks() {
        if (attempt != null && order.spec().ready() != null) {
            attempt = attempt.with(attempt.readiness().restartedAt(now));
        }
    }

    void forgive() {
        setback = null;
        obstacle = null;
        budget = Budget.FRESH;
    }

    Machine finish() {
        if (over && successor != null) {
            return fresh(before.name(), successor, now, volumes);
        }
        if (order.forget() != null) {
            release();
        }
        if (order.destroy() && attempt == null && !spared.isEmpty()) {
            attempt = spared.get(0).entering(Stage.CONDEMNED, now);
            spared = List.copyOf(spared.subList(1, spared.size()));
        }
        if (attempt != null) {
            attempt = attempt.withHealth(MemberHealth.after(attempt, order, now));
        }
        Machine bare = machine(null);
        Obstacle standing = Obstacle.of(bare.shownTrouble(), obstacle, now);
        if (standing == null && obstacle != null && !bare.phase().isAtRest()) {
            boolean snagIsOver = obstacle.trouble().failure().during().isUpkeep() && snag == null;
            standing = snagIsOver ? null : obstacle;
        }
        return standing == null ? bare : machine(standing);
    }

    /** A create that may be on its way is waited for. So is one in doubt, and a delete, unless the forget is forced. */
    private void release() {
        spared = List.of();
        boolean waits =
                isIn(Stage.OPENED) || (order.forget() == Order.Forget.ASKED && isIn(Stage.UNKNOWN, Stage.CONDEMNED));
        if (attempt != null && !waits) {
            enter(Stage.RELEASING);
        }
    }

    private static Phase ending(Order order, boolean over) {
        if (order.destroy()) {
            return over ? Phase.DESTROYED : Phase.DESTROYING;
        }
        return over ? Phase.FORGOTTEN : Phase.FORGETTING;
    }

    private Machine machine(@Nullable Obstacle standing) {
        Phase phase = phase();
        Instant since = phase == before.phase() ? before.since() : now;
        return new Machine(
                before.name(),
                order,
                successor,
                phase,
                since,
                attempts,
                attempt,
                setback,
                snag,
                budget,
                urged,
                spared,
                standing,
                passedOver,
                sizes,
                volumes);
    }

    private Phase phase() {
        if (order.ends()) {
            return ending(order, over);
        }
        if (attempt == null) {
            return phaseWithoutAttempt();
        }
        Phase atRest = attempt.power().off() ? Phase.STOPPED : Phase.PROVISIONED;
        // A machine is not called failed or suspended while its attempt may still hold resources.
        return switch (attempt.stage()) {
            case OPENED, UNKNOWN, REBUILDING, CONDEMNED, RELEASING -> phaseOf(snag);
            case BUILDING, ADOPTING -> phaseOf(snag != null ? snag : setback);
            case POWERING ->
                setback != null && setback.verdict() != null
                        ? phaseOf(setback)
                        : attempt.power().pending() == PowerAction.STOP ? Phase.STOPPING : Phase.STARTING;
            case UPDATING, CHECKING, ADJUSTING -> {
                Phase trying = phaseOf(snag != null ? snag : setback);
                yield trying == Phase.SUSPENDED ? atRest : trying;
            }
            case RUNNING -> awaitsVerdict() ? Phase.PROVISIONING : atRest;
            case LOST -> awaitsVerdict() ? atRest : Phase.FAILED;
        };
    }

    private Phase phaseWithoutAttempt() {
        if (setback == null) {
            return Phase.PENDING;
        }
        // Release 0.1.0 could close a lost attempt before the verdict on it.
        return awaitsVerdict() && setback.failure().during() == Activity.RUN ? Phase.PROVISIONED : phaseOf(setback);
    }

    private boolean awaitsVerdict() {
        return setback != null && setback.verdict() == null;
    }

    private static Phase phaseOf(@Nullable Trouble trouble) {
        Verdict verdict = trouble == null ? null : trouble.verdict();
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
