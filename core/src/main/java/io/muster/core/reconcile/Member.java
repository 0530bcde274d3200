package io.muster.core.reconcile;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Hold;
import io.muster.core.event.Membership;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.MemberHealth;
import io.muster.core.lifecycle.Obstacle;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.pool.Pool;
import io.muster.core.pool.Template;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.PowerAction;
import io.muster.core.text.Named;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of a pool's machines, as the pool sees it. */
public record Member(Machine machine, Condition condition) {

    public enum Condition implements Named {
        /** It is being destroyed or forgotten. */
        LEAVING,
        /** It never became available, and will not. */
        FAILED,
        /** The cloud says that its instance has ended. */
        ENDED,
        /** It is on its way to being available, or waits in a hold. */
        COMING,
        /** The cloud does not show its instance, or that does not run, or fails its check. */
        DOWN,
        /** By command. */
        STOPPED,
        AVAILABLE
    }

    /** Empty unless the machine is in this pool and still has its name. */
    public static Optional<Member> of(Pool pool, @Nullable Machine machine) {
        return Optional.ofNullable(machine)
                .filter(known -> poolOf(known).equals(Optional.of(pool.name()))
                        && known.latestOrder().fleet().equals(pool.fleet()))
                .map(Member::of);
    }

    public static Member of(Machine machine) {
        return new Member(machine, conditionOf(machine));
    }

    /** The pool that counts the machine as one of its own. */
    public static Optional<String> poolOf(@Nullable Machine machine) {
        return machine == null || machine.phase().isOver()
                ? Optional.empty()
                : machine.latestOrder().pool();
    }

    public String name() {
        return machine.name();
    }

    public int number() {
        return PoolNames.numberOf(name());
    }

    public MachineSpec spec() {
        return machine.latestOrder().spec();
    }

    public Membership place() {
        return requireNonNull(machine.latestOrder().member());
    }

    public boolean is(Condition wanted) {
        return condition == wanted;
    }

    /** Whether the cloud has, or is thought to have, an instance that will be its own. */
    public boolean hasInstance() {
        return !is(Condition.ENDED)
                && attempt().map(Attempt::instance).isPresent()
                && !machine.isIn(stage -> stage == Stage.CONDEMNED || stage == Stage.REBUILDING);
    }

    public boolean isLost() {
        return attempt().isPresent() && machine.isIn(Stage.LOST::equals);
    }

    /** Whether its instance has been available, and may still exist. Healing looks for a lost one once more before it gives it up. */
    boolean hasServed() {
        return (hasInstance() || machine.isIn(Stage.REBUILDING::equals))
                && health().map(MemberHealth::servesSince).isPresent();
    }

    public boolean isUnobserved() {
        return attempt().filter(open -> open.hasWarning(Warning.UNOBSERVED)).isPresent();
    }

    /** Empty if its instance has never been available. */
    public Optional<Instant> servesSince() {
        return health().filter(any -> !machine.isIn(Stage.REBUILDING::equals)).map(MemberHealth::servesSince);
    }

    public Optional<Instant> downSince() {
        return health().map(MemberHealth::downSince);
    }

    /** What holds it up, even while it is out of its hold for a probe. */
    public Optional<Obstacle> held() {
        return Optional.ofNullable(machine.obstacle())
                .filter(obstacle ->
                        obstacle.hold() != null && !obstacle.isPassedBy(machine.attempt()) && !is(Condition.AVAILABLE));
    }

    public boolean isHeldFor(Hold.Kind... kinds) {
        return held().map(Obstacle::hold)
                .filter(hold -> List.of(kinds).contains(hold.kind()))
                .isPresent();
    }

    /** The entry of the template that it can have with no new instance, its own for choice. */
    public Optional<Integer> entryIn(Template template) {
        if (health().filter(known -> known.madeIn() < template.restartedIn()).isPresent()
                && !machine.isIn(Stage.REBUILDING::equals)) {
            return Optional.empty();
        }
        int entries = template.spec().entries().size();
        return IntStream.range(0, entries)
                .mapToObj(step -> (place().moves() + step) % entries)
                .filter(entry -> canHave(template.spec().forMember(entry, number())))
                .findFirst();
    }

    /** Tells one failure of this name from the next. */
    String failureId() {
        return machine.order().uid() + "/" + machine.attempts() + "/"
                + (machine.attempt() == null ? machine.order().revision() : 0);
    }

    /** What is wrong with one that has failed, has ended or is down, as the rest of a sentence that begins with its name. */
    String trouble() {
        Attempt attempt = machine.attempt();
        if (attempt == null) {
            return "could not be made";
        }
        if (isLost()) {
            return hasEnded(machine) ? "has ended" : "is not shown by its cloud";
        }
        if (!attempt.isOn()) {
            return "is not running";
        }
        return servesSince().isPresent() ? "is not ready" : "was not ready in time";
    }

    private boolean canHave(MachineSpec wanted) {
        boolean isBuilt = attempt()
                .filter(open -> open.stage().isInService() || open.stage() == Stage.LOST)
                .isPresent();
        MachineSpec asked = spec();
        return isBuilt
                ? machine.outdatedKeysFor(wanted).isEmpty()
                : asked.account().equals(wanted.account())
                        && asked.choices().equals(wanted.choices())
                        && asked.build().equals(wanted.build());
    }

    /** While it is being replaced, the attempt is its predecessor's. */
    private Optional<Attempt> attempt() {
        return Optional.ofNullable(machine.attempt()).filter(any -> machine.successor() == null);
    }

    private Optional<MemberHealth> health() {
        return attempt().map(Attempt::health);
    }

    private static Condition conditionOf(Machine machine) {
        Attempt attempt = machine.attempt();
        if (machine.latestOrder().ends()) {
            return Condition.LEAVING;
        }
        if (machine.successor() != null) {
            return Condition.COMING;
        }
        if (attempt == null) {
            return machine.phase().isAtRest() ? Condition.FAILED : Condition.COMING;
        }
        MemberHealth health = attempt.health();
        if (health == null || !(attempt.stage().isInService() || attempt.stage() == Stage.LOST)) {
            return Condition.COMING;
        }
        if (attempt.power().off() || attempt.power().pending() == PowerAction.STOP) {
            return Condition.STOPPED;
        }
        boolean isNew = health.servesSince() == null;
        if (attempt.stage() == Stage.LOST) {
            return !hasEnded(machine) ? Condition.DOWN : isNew ? Condition.FAILED : Condition.ENDED;
        }
        if (attempt.isAvailable(machine.order().spec().ready())) {
            return Condition.AVAILABLE;
        }
        if (isNew && attempt.readiness().problem() != null && !attempt.hasWarning(Warning.UNOBSERVED)) {
            return Condition.FAILED;
        }
        return health.downSince() == null ? Condition.COMING : Condition.DOWN;
    }

    private static boolean hasEnded(Machine machine) {
        Trouble loss = machine.setback();
        return loss != null
                && Boolean.TRUE.equals(loss.failure().evidenceOrNone().ended());
    }
}
