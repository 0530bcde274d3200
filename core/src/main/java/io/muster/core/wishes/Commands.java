package io.muster.core.wishes;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.event.Warning;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Power;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Request;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Decides what a command comes to that is about a machine's life, and gives it no spec. */
public record Commands(WishWriter writer, Journal journal) {

    private static final int LONGEST_ID = 1024;

    public WishWriter.Entry power(Request.Power request) {
        return once(request.uid(), machine -> {
            PowerAction action = request.action();
            Attempt attempt = machine.attempt();
            if (attempt == null
                    || !attempt.stage().isInService()
                    || attempt.stage().isRefitting()) {
                throw refusal("is " + machine.phase().id() + ", and only one that is provisioned or stopped can "
                        + action.id());
            }
            machine.activeSpec()
                    .build()
                    .options()
                    .whyNotStoppable()
                    .filter(any -> action == PowerAction.STOP)
                    .ifPresent(why -> {
                        throw refusal("cannot be stopped, since " + why);
                    });
            Power power = attempt.power();
            if (action == PowerAction.REBOOT && power.pending() != action && (power.off() || power.pending() != null)) {
                throw refusal("is " + machine.phase().id() + ", and only one that runs can reboot");
            }
            if (power.pending() == action || isSoAlready(attempt, action, machine)) {
                return WishWriter.unchanged(
                        journal,
                        machine.order(),
                        "It is already " + machine.phase().id() + ".");
            }
            return write(machine.order(), revision -> new Wish.PowerRequested(revision, writer.cause(), action));
        });
    }

    public WishWriter.Entry extend(Request.Extend request) {
        return once(request.uid(), machine -> {
            Order order = machine.latestOrder();
            Instant expiresAt = order.expiresAt();
            if (expiresAt == null) {
                throw refusal(order.ends() ? "is " + machine.phase().id() : "has no `ttl` to extend");
            }
            Instant later = Collections.max(List.of(expiresAt, writer.now())).plus(request.by());
            return write(order, revision -> new Wish.ExtendRequested(revision, writer.cause(), later));
        });
    }

    public WishWriter.Entry ready(Request.Ready request) {
        return once(request.uid(), machine -> {
            Attempt attempt = machine.attempt();
            if (machine.order().ends() || attempt == null) {
                throw refusal("is " + machine.phase().id() + ", and has no instance that could be ready");
            }
            if (machine.order().spec().ready() == null) {
                throw refusal("has no `ready` in its spec; give it `ready: {signal: true}`");
            }
            return Objects.equals(attempt.readiness().signal(), request.ready())
                    ? WishWriter.unchanged(journal, machine.order(), null)
                    : write(
                            machine.order(),
                            revision -> new Wish.ReadySignalled(revision, writer.cause(), request.ready()));
        });
    }

    public WishWriter.Entry forget(Request.Forget request) {
        return once(request.uid(), machine -> {
            Order order = machine.latestOrder();
            if (machine.phase().isOver()
                    || order.forget() == Order.Forget.FORCED
                    || (order.forget() != null && !request.force())) {
                return WishWriter.unchanged(
                        journal, order, "It is already " + machine.phase().id() + ".");
            }
            if (!request.force() && (machine.order().destroy() || machine.isIn(Stage::isLost))) {
                throw refusal((machine.order().destroy()
                                ? "is being destroyed"
                                : "has an instance that the cloud no longer shows")
                        + ". To drop its record all the same, forget it with `--force`");
            }
            return write(order, revision -> new Wish.ForgetRequested(revision, writer.cause(), request.force()));
        });
    }

    /** A retry that takes a stray. The spec stays as it is, so a pool or a fleet file sees no change. */
    public WishWriter.Entry adopt(@Nullable String uid, String id) {
        if (id.isBlank() || id.length() > LONGEST_ID || !Texts.isOneLine(id)) {
            throw Problem.Kind.BAD_REQUEST.exception("`adopt` must be the id of an instance");
        }
        return once(uid, machine -> {
            Order order = machine.order();
            if (order.ends()) {
                throw refusal("is " + machine.phase().id());
            }
            if (machine.isIn(stage -> stage.isInService() || stage == Stage.ADOPTING)) {
                if (id.equals(order.stray())) {
                    return WishWriter.unchanged(journal, order, "It has that instance already.");
                }
                throw refusal("has an instance. If that is gone, wait until the machine is `failed`");
            }
            if (order.spec().adopt() != null) {
                throw refusal("has `adopt` in its spec; name the instance there");
            }
            if (!order.spec().keptVolumes().isEmpty()) {
                throw refusal(
                        "has a kept volume, which an adoption cannot take over. Apply its entry without `keep` first");
            }
            return write(order, revision -> new Wish.RetryRequested(revision, writer.cause(), id));
        });
    }

    public WishWriter.Entry destroyVolume(Request.DestroyVolume request) {
        return once(null, machine -> {
            String name = request.volume();
            List<String> known =
                    machine.volumes().stream().map(KeptVolume::name).toList();
            if (!known.contains(name)) {
                throw Problem.Kind.NOT_FOUND.exception("Machine `" + machine.name() + "` has no kept volume "
                        + Texts.quoted(name) + Spelling.hint(name, known));
            }
            Order order = machine.latestOrder();
            if (!order.ends() && order.spec().protect()) {
                throw ProblemException.isProtected(machine.name());
            }
            if (machine.keptVolume(name).isPresent() && needs(machine, name)) {
                throw refusal(
                        "uses volume `" + name + "`. Destroy the machine, or replace it with one that does not, first");
            }
            return write(order, revision -> new Wish.VolumeDestroyRequested(revision, writer.cause(), name));
        });
    }

    /** Whether an instance that stays has the volume, or one is about to get it. */
    private static boolean needs(Machine machine, String volume) {
        Attempt attempt = machine.attempt();
        boolean attached = attempt != null
                && !machine.order().destroy()
                && !attempt.stage().isLost()
                && attempt.attached().contains(volume);
        Order order = machine.latestOrder();
        return attached
                || (!order.ends()
                        && !machine.phase().isAtRest()
                        && order.spec().keptVolume(volume).isPresent());
    }

    /** Somebody may have started or stopped the instance in the cloud, which its warnings then say. */
    private static boolean isSoAlready(Attempt attempt, PowerAction action, Machine machine) {
        boolean settled = attempt.power().pending() == null
                && (machine.setback() == null
                        || machine.setback().failure().during().powerAction().isEmpty());
        return settled
                && switch (action) {
                    case STOP -> attempt.power().off() && !attempt.hasWarning(Warning.NOT_STOPPED);
                    case START -> attempt.isOn();
                    case REBOOT -> false;
                };
    }

    private WishWriter.Entry once(@Nullable String uid, Function<Machine, WishWriter.Entry> command) {
        Machine machine = WishWriter.existing(journal, uid);
        if (uid != null && !uid.equals(machine.latestOrder().uid())) {
            throw refusal("is being replaced");
        }
        return writer.wasObeyed(journal)
                ? WishWriter.unchanged(journal, machine.latestOrder(), null)
                : command.apply(machine);
    }

    private WishWriter.Entry write(Order order, IntFunction<Wish> atRevision) {
        return writer.written(journal, order.fleet(), order.uid(), atRevision.apply(order.revision() + 1), null);
    }

    private ProblemException refusal(String why) {
        return Problem.Kind.CONFLICT.exception("Machine `" + journal.name() + "` " + why + ".");
    }
}
