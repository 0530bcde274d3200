package io.muster.core.wishes;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.api.Replay;
import io.muster.core.api.Warnings;
import io.muster.core.event.Cause;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Phase;
import io.muster.core.pool.Pool;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Request;
import io.muster.core.spec.Secret;
import io.muster.core.text.Texts;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one request comes to, name by name. It sees each name with its own earlier writes.
 *
 * @param changesInPlace false while release 0.1.0 still runs, which could not fold such a change
 */
public record WishWriter(Cause cause, String installation, Supplier<String> uids, Instant now, boolean changesInPlace) {

    private static final String STARTS_LATER = "It starts once the former machine of this name is destroyed.";

    public static final String EXPIRED_ALREADY =
            "Its `ttl` counts from when it was first asked for, and has ended, so it is destroyed now.";

    public record Entry(Journal journal, Receipt receipt) {
        Entry as(Receipt.Action action) {
            return new Entry(
                    journal,
                    new Receipt(
                            receipt.name(),
                            receipt.fleet(),
                            receipt.uid(),
                            receipt.revision(),
                            receipt.changed(),
                            receipt.note(),
                            action));
        }
    }

    public WishWriter(Cause cause, String installation, Supplier<String> uids, Instant now) {
        this(cause, installation, uids, now, true);
    }

    /** One machine of a fleet file. */
    public Entry obey(Journal journal, Request.Wanted wanted, boolean replace) {
        Entry entry = replace ? replace(journal, wanted) : apply(journal, wanted);
        return new Entry(entry.journal(), entry.receipt().noting(wanted.caution()));
    }

    public Entry apply(Journal journal, Request.Wanted wanted) {
        Machine machine = current(journal);
        if (machine != null && wasObeyed(journal)) {
            return unchanged(journal, machine.latestOrder(), null);
        }
        MachineSpec spec = specOf(wanted, machine);
        if (machine == null || machine.latestOrder().ends()) {
            MemberWishes.requireNoLeavingMember(machine);
            KeptVolumeRules.check(journal, wanted.fleet(), spec);
            boolean waits = machine != null && !machine.phase().isOver();
            return written(
                    journal,
                    wanted.fleet(),
                    uids.get(),
                    first(installation, wanted.fleet(), spec, null),
                    waits ? STARTS_LATER : null);
        }
        Order order = machine.latestOrder();
        requireSameFleet(order, wanted);
        if (order.spec().equals(spec) && machine.phase() != Phase.SKIPPED) {
            return unchanged(journal, order, null);
        }
        if (order.pool().isPresent()) {
            return new MemberWishes(this).protect(journal, spec);
        }
        KeptVolumeRules.check(journal, wanted.fleet(), spec);
        // The same ttl keeps its extensions.
        Instant expiresAt =
                Objects.equals(spec.ttl(), order.spec().ttl()) ? order.expiresAt() : expiry(order.createdAt(), spec);
        Wish revised = new Wish.ProvisionRequested(
                order.revision() + 1,
                cause,
                order.installation(),
                order.fleet(),
                spec,
                null,
                expiresAt,
                changesInPlace,
                order.member());
        return written(
                journal,
                order.fleet(),
                order.uid(),
                revised,
                expiresAt != null && !expiresAt.isAfter(now) ? EXPIRED_ALREADY : null);
    }

    /** Destroys the machine and asks for a new one of its name, in one event. With nothing to destroy, it is an apply. */
    public Entry replace(Journal journal, Request.Wanted wanted) {
        Machine machine = current(journal);
        if (machine == null || machine.order().ends() || wasObeyed(journal)) {
            return apply(journal, wanted);
        }
        Order order = machine.order();
        requireSameFleet(order, wanted);
        MemberWishes.requireNoMember(machine);
        requireUnprotected(order, journal);
        MachineSpec spec = specOf(wanted, machine);
        KeptVolumeRules.check(journal, wanted.fleet(), spec);
        boolean adoptsOwn = spec.adopt() != null
                && (spec.adopt().equals(machine.activeSpec().adopt())
                        || Optional.ofNullable(machine.attempt())
                                .map(Attempt::instance)
                                .filter(own -> own.id().equals(spec.adopt()))
                                .isPresent());
        if (adoptsOwn) {
            throw Problem.Kind.CONFLICT.exception(
                    "Replacing `" + wanted.name()
                            + "` would delete the instance that its entry adopts. Give the entry an image and a size in place of `adopt`.");
        }
        return written(
                journal,
                order.fleet(),
                uids.get(),
                first(order.installation(), order.fleet(), spec, order.uid()),
                STARTS_LATER);
    }

    public Entry retry(Journal journal, @Nullable String uid) {
        Machine machine = existing(journal, uid);
        Order order = machine.order();
        if (MemberWishes.isDownWithItsInstance(machine) && !wasObeyed(journal)) {
            return new MemberWishes(this).replaceNow(journal);
        }
        boolean isWell = machine.phase().hasSettledInstance()
                && Warnings.failedChange(machine).isEmpty();
        if (isWell || machine.phase().isOver()) {
            return unchanged(
                    journal,
                    order,
                    "There is nothing to retry: it is " + machine.phase().id() + ".");
        }
        return wasObeyed(journal)
                ? unchanged(journal, order, null)
                : written(
                        journal,
                        order.fleet(),
                        order.uid(),
                        new Wish.RetryRequested(order.revision() + 1, cause),
                        null);
    }

    public Entry destroy(Journal journal, @Nullable String uid) {
        Machine machine = existing(journal, uid);
        Order order = machine.order().uid().equals(uid) ? machine.order() : machine.latestOrder();
        if (order.ends() || wasObeyed(journal)) {
            return unchanged(
                    journal,
                    order,
                    order.ends() ? "It is already " + machine.phase().id() + "." : null);
        }
        requireUnprotected(order, journal);
        return written(
                journal, order.fleet(), order.uid(), new Wish.DestroyRequested(order.revision() + 1, cause), null);
    }

    /** Destroys the machine if its {@code ttl} has ended. */
    public Optional<Entry> expire(Journal journal) {
        return expiryOf(journal.expected()).filter(at -> !at.isAfter(now)).map(any -> destroy(journal, null));
    }

    /** When the machine is to be destroyed for its {@code ttl}. */
    public static Optional<Instant> expiryOf(Journal journal) {
        return Optional.ofNullable(journal.machine())
                .filter(any -> journal.frozen() == null)
                .map(machine -> machine.latestOrder().expiresAt());
    }

    /** Destroys a machine that a fleet file no longer lists, if it is in one of the file's fleets. A member goes only with its pool, and a claimed machine stays. */
    public Optional<Entry> prune(Journal journal, Set<String> fleets, Set<String> listedPools) {
        return Optional.ofNullable(journal.expected().machine())
                .map(Machine::latestOrder)
                .filter(order ->
                        !order.ends() && fleets.contains(order.fleet()) && !isSparedByPrune(order, listedPools))
                .map(any -> destroy(journal, null));
    }

    public static boolean isSparedByPrune(Order order, Set<String> listedPools) {
        return order.member() != null
                && (order.member().isClaimed()
                        || listedPools.contains(order.member().pool()));
    }

    /** The answer to a request that the log shows to have been obeyed, when its first answer is lost. */
    public Optional<Entry> recall(Journal journal) {
        if (journal.expected().pool() != null) {
            return Optional.of(PoolWishes.unchanged(journal, null));
        }
        return Optional.ofNullable(journal.expected().machine())
                .map(machine -> unchanged(journal, machine.latestOrder(), null));
    }

    /** The name may have gone to another fleet since the fleet's members were read. */
    public Optional<Entry> destroyIfIn(Journal journal, String fleet) {
        return Optional.ofNullable(journal.expected().machine())
                .filter(machine -> machine.latestOrder().fleet().equals(fleet))
                .map(machine -> destroy(journal, null));
    }

    /** Retries the machine if its error matches. One that cannot be retried does not stop the others. */
    public Optional<Entry> replay(Journal journal, Replay replay) {
        return Optional.ofNullable(journal.expected().machine())
                .filter(replay::matches)
                .map(machine -> journal.frozen() == null
                        ? retry(journal, null)
                        : unchanged(
                                journal, machine.order(), "It is frozen by an event that this release cannot read."));
    }

    /** Refuses a redriven request if its name has been asked about since it was first refused. */
    public void requireNothingSince(Journal journal, Instant refusedAt) {
        Pool pool = journal.expected().pool();
        if (pool != null && (wasObeyed(journal) || pool.at().isAfter(refusedAt))) {
            throw Problem.Kind.CONFLICT.exception(
                    "Pool `" + pool.name() + "` has had a newer request, or this one has been redriven before.");
        }
        Machine machine = current(journal);
        if (machine != null
                && (wasObeyed(journal)
                        || machine.latestOrder().at().isAfter(refusedAt)
                        || machine.order().at().isAfter(refusedAt))) {
            throw Problem.Kind.CONFLICT.exception(
                    "Machine `" + journal.name() + "` has had a newer request, or this one has been redriven before.");
        }
    }

    /** A record is read again if the database is lost between its events' publication and its offset's commit. */
    boolean wasObeyed(Journal journal) {
        return cause.requestOffset() != null
                && cause.requestOffset() <= journal.expected().requestOffset();
    }

    private Wish first(String marks, String fleet, MachineSpec spec, @Nullable String replaces) {
        return new Wish.ProvisionRequested(1, cause, marks, fleet, spec, replaces, expiry(now, spec), false, null);
    }

    private static @Nullable Instant expiry(Instant createdAt, MachineSpec spec) {
        return spec.ttl() == null ? null : createdAt.plus(spec.ttl());
    }

    /** A masked secret is taken only from a machine of the same fleet, so that nobody gets another's by its name. */
    private static MachineSpec specOf(Request.Wanted wanted, @Nullable Machine machine) {
        MachineSpec applied = machine != null && machine.latestOrder().fleet().equals(wanted.fleet())
                ? machine.latestOrder().spec()
                : null;
        return FleetEntries.withSecretsOf(applied, wanted.spec())
                .orElseThrow(() -> Problem.Kind.CONFLICT.exception(
                        "`" + Secret.MASK + "` stands for a secret that was applied before, and machine `"
                                + wanted.name() + "` has had no such. Give the text itself."));
    }

    private static void requireSameFleet(Order order, Request.Wanted wanted) {
        if (!order.fleet().equals(wanted.fleet())) {
            throw Problem.Kind.CONFLICT.exception("Machine `" + wanted.name() + "` belongs to fleet `" + order.fleet()
                    + "`, not `" + wanted.fleet() + "`.");
        }
    }

    static void requireUnprotected(Order order, Journal journal) {
        if (order.spec().protect()) {
            throw ProblemException.isProtected(journal.name());
        }
    }

    static Machine existing(Journal journal, @Nullable String uid) {
        Machine machine = current(journal);
        if (machine == null) {
            throw ProblemException.noMachine(journal.name());
        }
        if (uid != null
                && !uid.equals(machine.order().uid())
                && !uid.equals(machine.latestOrder().uid())) {
            throw Problem.Kind.CONFLICT.exception("Machine `" + journal.name() + "` has uid "
                    + machine.latestOrder().uid() + ", not " + Texts.quoted(uid) + ".");
        }
        return machine;
    }

    static @Nullable Machine current(Journal journal) {
        if (journal.frozen() != null) {
            throw Problem.Kind.CONFLICT.exception("Machine `" + journal.name()
                    + "` is frozen: this release cannot read its event " + journal.frozen() + ".");
        }
        return journal.expected().machine();
    }

    Entry written(Journal journal, String fleet, String uid, Wish wish, @Nullable String note) {
        return new Entry(
                journal.write(uid, wish, now),
                new Receipt(
                        journal.name(), fleet, uid, wish.revision(), true, note, wish.accept(new ReceiptActions())));
    }

    static Entry unchanged(Journal journal, Order order, @Nullable String note) {
        return new Entry(
                journal, new Receipt(journal.name(), order.fleet(), order.uid(), order.revision(), false, note, null));
    }
}
