package io.muster.core.wishes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.api.Receipt;
import io.muster.core.event.Membership;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Stage;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Member;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.spec.SpecKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what a request comes to for a machine that is in a pool, or is to join or leave one. The journal is the machine's. */
public record MemberWishes(WishWriter writer) {

    /**
     * For one of the names that an applied pool has or will need. A machine of its fleet joins it as it is, and the pool then judges it like any member.
     *
     * @param known the pool as it was before the apply
     */
    public Optional<WishWriter.Entry> takeIn(Journal journal, Request.WantedPool pool, @Nullable Pool known) {
        boolean needed = PoolNames.numberOf(journal.name()) <= namesNeeded(pool, known);
        Machine machine = WishWriter.current(journal);
        if (machine == null
                || (machine.latestOrder().member() != null
                        && machine.latestOrder().member().isClaimed())) {
            return Optional.empty();
        }
        Order order = machine.latestOrder();
        if (!order.ends() && !order.fleet().equals(pool.fleet())) {
            if (needed) {
                throw Problem.Kind.CONFLICT.exception("Pool `" + pool.name() + "` needs the name `" + machine.name()
                        + "`, which belongs to a machine of fleet `" + order.fleet() + "`.");
            }
            return Optional.empty();
        }
        if (order.fleet().equals(pool.fleet()) && (needed || !order.ends())) {
            KeptVolumeRules.check(journal, pool.fleet(), pool.spec().first());
        }
        if (order.ends() || order.member() != null) {
            return Optional.empty();
        }
        Membership place = new Membership(
                pool.name(),
                known == null ? 1 : known.revision(),
                0,
                order.spec().protect() && !pool.spec().first().protect(),
                null);
        // A ttl would end the member behind the pool's limits.
        return Optional.of(
                respecify(journal, order.spec().withTtl(null), place, null).as(Receipt.Action.JOIN));
    }

    /** The highest number that a new pool must have for itself. One that exists passes over a name that has gone to another fleet since. */
    public static int namesNeeded(Request.WantedPool pool, @Nullable Pool known) {
        return known == null || known.destroy()
                ? Math.min(pool.limits().ceiling(requireNonNullElse(pool.count(), 0)), PoolNames.HIGHEST_NUMBER)
                : 0;
    }

    public Optional<WishWriter.Entry> destroyIfIn(Journal journal, String pool) {
        return Member.poolOf(journal.expected().machine())
                .filter(pool::equals)
                .map(any -> writer.destroy(journal, null));
    }

    /** The member must be available. */
    public WishWriter.Entry claim(Journal journal, Request.Claim claim) {
        Member member = Member.of(requireNonNull(WishWriter.current(journal)));
        Duration ttl = claim.ttl();
        if (ttl != null && member.spec().protect()) {
            throw Problem.Kind.CONFLICT.exception(
                    "A `ttl` would destroy the machine, which the `protect` of pool `" + claim.pool() + "` forbids.");
        }
        MachineSpec spec = member.spec().withMoreLabels(claim.labels()).withTtl(ttl);
        SpecKeys.whyLabelsCannotBeSet(spec).ifPresent(why -> {
            throw Problem.Kind.BAD_REQUEST.exception(why);
        });
        return respecify(
                        journal,
                        spec,
                        member.place().claimedBy(writer.cause().requestId()),
                        ttl == null ? null : writer.now().plus(ttl))
                .as(Receipt.Action.CLAIM);
    }

    /** An apply may protect one member, or end that. All else about it is its pool's to say. */
    WishWriter.Entry protect(Journal journal, MachineSpec spec) {
        Member member = Member.of(requireNonNull(WishWriter.current(journal)));
        if (!member.spec().withProtect(spec.protect()).equals(spec)) {
            requireNoMember(member.machine());
        }
        return respecify(journal, spec, member.place().pinnedIf(spec.protect()), null);
    }

    /** A retry overrides the limits of healing. */
    WishWriter.Entry replaceNow(Journal journal) {
        Order order = requireNonNull(WishWriter.current(journal)).order();
        WishWriter.requireUnprotected(order, journal);
        return first(
                journal,
                order.installation(),
                order.fleet(),
                order.spec(),
                requireNonNull(order.member()),
                order.uid());
    }

    static boolean isDownWithItsInstance(Machine machine) {
        return Member.poolOf(machine).isPresent()
                && machine.isIn(Stage::isInService)
                && Member.of(machine).is(Member.Condition.DOWN);
    }

    static void requireNoMember(Machine machine) {
        Member.poolOf(machine).ifPresent(pool -> {
            throw Problem.Kind.CONFLICT.exception(
                    "Machine `" + machine.name() + "` is a member of pool `" + pool
                            + "`. Change the pool, or destroy the machine for the pool to make another. Only `protect` can be applied to one member.");
        });
    }

    /** A successor would take it out of its pool's count while the cloud still holds its instance. */
    static void requireNoLeavingMember(@Nullable Machine machine) {
        Member.poolOf(machine).ifPresent(pool -> {
            throw Problem.Kind.CONFLICT.exception(
                    "Machine `" + requireNonNull(machine).name() + "` is leaving pool `" + pool
                            + "`. Its name is free once it has gone.");
        });
    }

    WishWriter.Entry first(
            Journal journal,
            String installation,
            String fleet,
            MachineSpec spec,
            Membership place,
            @Nullable String replaces) {
        return writer.written(
                journal,
                fleet,
                writer.uids().get(),
                new Wish.ProvisionRequested(1, writer.cause(), installation, fleet, spec, replaces, null, false, place),
                null);
    }

    WishWriter.Entry respecify(Journal journal, MachineSpec spec, Membership place, @Nullable Instant expiresAt) {
        Order order = requireNonNull(WishWriter.current(journal)).latestOrder();
        return writer.written(
                journal,
                order.fleet(),
                order.uid(),
                new Wish.ProvisionRequested(
                        order.revision() + 1,
                        writer.cause(),
                        order.installation(),
                        order.fleet(),
                        spec,
                        null,
                        expiresAt,
                        true,
                        place),
                null);
    }
}
