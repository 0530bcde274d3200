package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.Event;
import io.muster.core.event.PoolRule;
import io.muster.core.event.Wish;
import io.muster.core.spec.MachineSpec;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of {@link Fold} for users' requests. */
record WishFold(Draft machine, MachineSpec before) implements Wish.Visitor<Boolean> {

    static boolean apply(Draft machine, Event event, Wish wish) {
        if (!machine.order.uid().equals(event.uid())) {
            return forSuccessor(machine, event, wish);
        }
        Optional<Order> revised = machine.order.revisedBy(event, wish);
        if (revised.isEmpty()) {
            return false;
        }
        MachineSpec before = machine.order.spec();
        machine.order = revised.get();
        return wish.accept(new WishFold(machine, before));
    }

    @Override
    public Boolean visit(Wish.ProvisionRequested request) {
        // A pool changes many members at once. That must not rebuild those that a cloud has only just stopped showing.
        respecify(machine, before, request.member() == null || request.cause().isRule(PoolRule.HEAL));
        return true;
    }

    @Override
    public Boolean visit(Wish.RetryRequested retry) {
        retry(machine);
        return true;
    }

    @Override
    public Boolean visit(Wish.DestroyRequested destroy) {
        destroy(machine);
        return true;
    }

    @Override
    public Boolean visit(Wish.PowerRequested power) {
        ChangesInPlace.power(machine, power.action());
        return true;
    }

    @Override
    public Boolean visit(Wish.ExtendRequested extend) {
        return true;
    }

    @Override
    public Boolean visit(Wish.ReadySignalled signal) {
        if (machine.attempt != null) {
            machine.attempt = machine.attempt.with(machine.attempt.readiness().signalled(signal.ready()));
        }
        return true;
    }

    @Override
    public Boolean visit(Wish.ForgetRequested forget) {
        dropTroubles(machine);
        return true;
    }

    @Override
    public Boolean visit(Wish.VolumeDestroyRequested destroy) {
        new VolumeFold(machine).condemn(destroy.volume());
        return true;
    }

    private static boolean forSuccessor(Draft machine, Event event, Wish wish) {
        Order waiting = machine.successor;
        if (waiting != null && waiting.uid().equals(event.uid())) {
            Optional<Order> revised = waiting.revisedBy(event, wish);
            machine.successor = revised.orElse(waiting);
            revised.ifPresent(any -> forWholeName(machine, wish));
            return revised.isPresent();
        }
        if (!(wish instanceof Wish.ProvisionRequested request)) {
            return false;
        }
        if (!machine.order.ends() && machine.order.uid().equals(request.replaces())) {
            machine.order = machine.order.endedAt(event.at(), null);
            destroy(machine);
        }
        if (requireNonNullElse(waiting, machine.order).ends()) {
            machine.successor = Order.of(event, request);
            return true;
        }
        return false;
    }

    /** These two reach past the successor that they are written for. */
    private static void forWholeName(Draft machine, Wish wish) {
        if (wish instanceof Wish.VolumeDestroyRequested destroy) {
            new VolumeFold(machine).condemn(destroy.volume());
        } else if (wish instanceof Wish.ForgetRequested forget && forget.force()) {
            machine.order = machine.order.endedAt(machine.now, Order.Forget.FORCED);
            dropTroubles(machine);
        }
    }

    private static void respecify(Draft machine, MachineSpec before, boolean rebuildsLost) {
        MachineSpec after = machine.order.spec();
        machine.sizes = List.of();
        if (machine.isIn(Stage::isInService) && !Objects.equals(before.ready(), after.ready())) {
            machine.restartChecks();
        }
        if (machine.isIn(Stage.ADOPTING)
                && !(Objects.equals(before.adopt(), after.adopt())
                        && before.account().equals(after.account()))) {
            machine.enter(Stage.RELEASING);
        }
        if (!before.build().equals(machine.order.spec().build())
                || !before.account().equals(machine.order.spec().account())) {
            machine.passedOver = List.of();
        }
        if (machine.attempt != null) {
            machine.attempt = machine.attempt.respecified(before, machine.order.spec());
        }
        if (machine.isIn(Stage::isInService)) {
            ChangesInPlace.respecify(machine);
        }
        if (machine.isIn(Stage.REBUILDING) || (rebuildsLost && machine.isIn(Stage.LOST))) {
            machine.rebuild(before.protect());
        }
        // An attempt that is stuck on what the new spec no longer asks for would never end.
        if (machine.isIn(Stage.BUILDING) && machine.setback != null && machine.isOutdated()) {
            machine.enter(Stage.CONDEMNED);
        }
        if (machine.attempt == null || machine.isIn(Stage.REBUILDING, Stage.CONDEMNED, Stage.RELEASING)) {
            machine.forgive();
        }
    }

    private static void retry(Draft machine) {
        if (machine.isIn(Stage.RUNNING)) {
            Optional.ofNullable(machine.setback)
                    .flatMap(failed -> failed.failure().during().powerAction())
                    .ifPresentOrElse(
                            action -> ChangesInPlace.power(machine, action), () -> ChangesInPlace.start(machine));
            return;
        }
        machine.sizes = machine.attempt == null ? List.of() : machine.sizes;
        if (machine.isIn(Stage.LOST)) {
            machine.rebuild(false);
        }
        machine.setback = dueNow(machine.setback, machine.now);
        machine.snag = dueNow(machine.snag, machine.now);
        machine.budget = Budget.FRESH;
        machine.urged = true;
    }

    /** An unanswered failure is dropped, so that the classifier's late answer cannot undo the retry. */
    private static @Nullable Trouble dueNow(@Nullable Trouble trouble, Instant now) {
        return trouble == null || trouble.verdict() == null
                ? null
                : trouble.answered(new Verdict.Retry(trouble.verdict().diagnosis(), now, null));
    }

    private static void destroy(Draft machine) {
        // An attempt whose create may be on its way is condemned once its instance is known.
        if (machine.attempt != null && !machine.isIn(Stage.OPENED, Stage.UNKNOWN)) {
            // An instance is not Muster's to delete until its adoption has succeeded.
            machine.enter(machine.isIn(Stage.ADOPTING, Stage.RELEASING) ? Stage.RELEASING : Stage.CONDEMNED);
        }
        dropTroubles(machine);
    }

    /** Whatever was in the way no longer matters. */
    private static void dropTroubles(Draft machine) {
        machine.forgive();
        machine.snag = null;
    }
}
