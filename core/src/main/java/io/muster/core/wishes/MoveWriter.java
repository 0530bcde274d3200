package io.muster.core.wishes;

import io.muster.core.api.ProblemException;
import io.muster.core.event.Cause;
import io.muster.core.event.Membership;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.core.pool.Pool;
import io.muster.core.pool.Template;
import io.muster.core.reconcile.Move;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PoolNames;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns one move of a pool into the wish for its member, whose journal it is given. */
public record MoveWriter(Pool pool, Journal journal, Supplier<String> uids, Instant now)
        implements Move.Visitor<Journal> {

    /** Whether a new member could have the journal's name. Another fleet's kept volume can hold a name that has no machine. */
    public static boolean isFree(Journal journal, Pool pool, Template template) {
        Machine machine = journal.expected().machine();
        try {
            KeptVolumeRules.check(journal, pool.fleet(), template.spec().first());
            return journal.frozen() == null
                    && !journal.purging()
                    && (machine == null || machine.phase().isOver());
        } catch (ProblemException held) {
            return false;
        }
    }

    @Override
    public Journal visit(Move.Add move) {
        return first(move, move.template(), null);
    }

    @Override
    public Journal visit(Move.Remove move) {
        Order order = move.member().machine().latestOrder();
        return journal.write(
                order.uid(),
                new Wish.DestroyRequested(order.revision() + 1, writer(move).cause()),
                now);
    }

    @Override
    public Journal visit(Move.Replace move) {
        Machine machine = move.member().machine();
        // A successor that has not started yet has nothing to destroy, and takes the spec as it is.
        return machine.successor() == null
                ? first(move, move.template(), machine.order().uid())
                : new MemberWishes(writer(move))
                        .respecify(journal, specOf(move.template()), placeIn(move.template()), null)
                        .journal();
    }

    @Override
    public Journal visit(Move.Respecify move) {
        return new MemberWishes(writer(move))
                .respecify(journal, move.spec(), move.place(), null)
                .journal();
    }

    private Journal first(Move move, Template template, @Nullable String replaces) {
        return new MemberWishes(writer(move))
                .first(journal, pool.installation(), pool.fleet(), specOf(template), placeIn(template), replaces)
                .journal();
    }

    private MachineSpec specOf(Template template) {
        return template.spec()
                .forMember(0, PoolNames.numberOf(journal.name()))
                .withProtect(pool.template().spec().first().protect());
    }

    private Membership placeIn(Template template) {
        return new Membership(pool.name(), template.revision(), 0, false, null);
    }

    private WishWriter writer(Move move) {
        return new WishWriter(
                Cause.of(new Cause.ByPool(pool.name(), pool.revision(), move.rule())), pool.installation(), uids, now);
    }
}
