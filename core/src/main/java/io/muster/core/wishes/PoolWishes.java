package io.muster.core.wishes;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.event.PoolFact;
import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.LearntFacts;
import io.muster.core.reconcile.PoolStatuses;
import io.muster.core.spec.PoolEntries;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.PoolSpec;
import io.muster.core.spec.Request;
import io.muster.core.spec.RolloutAction;
import io.muster.core.spec.Secret;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Decides what a request comes to for a pool itself. The journal is the pool's. */
public record PoolWishes(WishWriter writer) {

    public WishWriter.Entry apply(Journal journal, Request.WantedPool wanted) {
        Pool known = current(journal);
        if (known != null && writer.wasObeyed(journal)) {
            return unchanged(journal, null);
        }
        Pool pool = known == null || known.destroy() ? null : known;
        if (pool != null && !pool.fleet().equals(wanted.fleet())) {
            throw refusal(journal, "belongs to fleet `" + pool.fleet() + "`, not `" + wanted.fleet() + "`");
        }
        PoolSpec spec = specOf(wanted, known);
        int count = countOf(wanted, known);
        if (pool != null
                && pool.count() == count
                && pool.template().spec().equals(spec)
                && pool.limits().equals(wanted.limits())) {
            return unchanged(
                    journal,
                    pool.isBraked()
                            ? "It is braked, and the same spec does not start it again: change that, or `muster rollout resume "
                                    + pool.name() + "`."
                            : null);
        }
        int revision = known == null ? 1 : known.revision() + 1;
        PoolFact applied = new PoolFact.PoolApplied(
                revision, writer.cause(), writer.installation(), wanted.fleet(), count, spec, wanted.limits());
        return written(
                journal.write(pool == null ? writer.uids().get() : pool.uid(), applied, writer.now()),
                pool == null ? Receipt.Action.CREATE : Receipt.Action.UPDATE,
                wanted.caution());
    }

    public WishWriter.Entry scale(Journal journal, int count) {
        return command(
                journal,
                Receipt.Action.SCALE,
                pool -> pool.count() == count ? "Its count is " + count + " already." : null,
                revision -> new PoolFact.PoolScaled(revision, writer.cause(), count));
    }

    public WishWriter.Entry rollout(Journal journal, RolloutAction action) {
        IntFunction<PoolFact> fact = revision -> new PoolFact.RolloutRequested(revision, writer.cause(), action);
        return switch (action) {
            case PAUSE ->
                command(journal, Receipt.Action.PAUSE, pool -> pool.paused() ? "It is paused already." : null, fact);
            case RESUME ->
                command(
                        journal,
                        Receipt.Action.RESUME,
                        pool -> pool.mayRoll() ? "It is neither paused nor braked." : null,
                        fact);
            case RESTART -> command(journal, Receipt.Action.RESTART, pool -> null, fact);
            case UNDO ->
                command(
                        journal,
                        Receipt.Action.UNDO,
                        pool -> {
                            if (pool.previous() == null || pool.previous().asksForSameAs(pool.template())) {
                                throw refusal(
                                        journal,
                                        "has had no other spec that worked, so there is nothing to go back to");
                            }
                            return null;
                        },
                        fact);
        };
    }

    public WishWriter.Entry destroy(Journal journal) {
        Pool pool = existing(journal);
        if (pool.destroy() || writer.wasObeyed(journal)) {
            return unchanged(journal, pool.destroy() ? "Its destroy has been asked for already." : null);
        }
        if (pool.template().spec().first().protect()) {
            throw refusal(journal, "is protected. Apply it without `protect: true` first");
        }
        return written(
                journal.write(
                        pool.uid(),
                        new PoolFact.PoolDestroyRequested(pool.revision() + 1, writer.cause()),
                        writer.now()),
                Receipt.Action.DESTROY,
                null);
    }

    /** The name may have gone to another fleet since the fleets' pools were read. */
    public Optional<WishWriter.Entry> destroyIfIn(Journal journal, Set<String> fleets) {
        return Optional.ofNullable(journal.expected().pool())
                .filter(pool -> !pool.destroy() && fleets.contains(pool.fleet()))
                .map(any -> destroy(journal));
    }

    /**
     * The journal with what the members show to have worked. A request that takes one of them away, or changes the spec, must ask this first,
     * since the pool may not have looked at them yet.
     */
    public Journal learnFrom(Journal journal, Collection<Journal> members) {
        Pool pool = current(journal);
        if (pool == null || pool.destroy()) {
            return journal;
        }
        LearntFacts learnt = new LearntFacts(pool, writer.now());
        PoolStatuses.members(pool, members.stream().map(Journal::expected).toList())
                .forEach(learnt::noteSuccess);
        return noting(journal, learnt.facts(), writer.now());
    }

    /** The journal with what the pool has learnt. */
    public static Journal noting(Journal journal, List<PoolFact> facts, Instant now) {
        Journal noted = journal;
        for (PoolFact fact : facts) {
            noted = noted.write(existing(journal).uid(), fact, now);
        }
        return noted;
    }

    /** A pool that exists, and is not being destroyed. */
    public static Pool living(Journal journal) {
        Pool pool = existing(journal);
        if (pool.destroy()) {
            throw refusal(journal, "is destroyed, or being destroyed. Apply it to have it again");
        }
        return pool;
    }

    /** As it would be applied: with the secrets that the file masks, which are taken only from a pool of the same fleet. */
    public static PoolSpec specOf(Request.WantedPool wanted, @Nullable Pool known) {
        return PoolEntries.withSecretsOf(
                        known != null && known.fleet().equals(wanted.fleet())
                                ? known.template().spec()
                                : null,
                        wanted.spec())
                .orElseThrow(() -> Problem.Kind.CONFLICT.exception(
                        "`" + Secret.MASK + "` stands for a secret that was applied before, and pool `" + wanted.name()
                                + "` has had no such. Give the text itself."));
    }

    public static int countOf(Request.WantedPool wanted, @Nullable Pool known) {
        if (wanted.count() == null && (known == null || known.destroy())) {
            throw Problem.Kind.BAD_REQUEST.exception(
                    "Pool `" + wanted.name() + "` does not exist yet, so it needs a `count`.");
        }
        return wanted.count() != null ? wanted.count() : requireNonNull(known).count();
    }

    public static WishWriter.Entry unchanged(Journal journal, @Nullable String note) {
        Pool pool = existing(journal);
        return new WishWriter.Entry(
                journal, new Receipt(pool.name(), pool.fleet(), pool.uid(), pool.revision(), false, note, null));
    }

    /** {@code needless} says why there is nothing to do, or gives null. */
    private WishWriter.Entry command(
            Journal journal,
            Receipt.Action action,
            Function<Pool, @Nullable String> needless,
            IntFunction<PoolFact> atRevision) {
        if (writer.wasObeyed(journal)) {
            return unchanged(journal, null);
        }
        Pool pool = living(journal);
        String note = needless.apply(pool);
        return note != null
                ? unchanged(journal, note)
                : written(journal.write(pool.uid(), atRevision.apply(pool.revision() + 1), writer.now()), action, null);
    }

    private static WishWriter.Entry written(Journal journal, Receipt.Action action, @Nullable String note) {
        Pool pool = existing(journal);
        return new WishWriter.Entry(
                journal, new Receipt(pool.name(), pool.fleet(), pool.uid(), pool.revision(), true, note, action));
    }

    private static Pool existing(Journal journal) {
        return Optional.ofNullable(current(journal))
                .orElseThrow(() -> ProblemException.noPool(PoolNames.ofKey(journal.name())));
    }

    private static @Nullable Pool current(Journal journal) {
        if (journal.frozen() != null) {
            throw refusal(journal, "is frozen: this release cannot read its event " + journal.frozen());
        }
        return journal.expected().pool();
    }

    private static ProblemException refusal(Journal journal, String why) {
        return Problem.Kind.CONFLICT.exception("Pool `" + PoolNames.ofKey(journal.name()) + "` " + why + ".");
    }
}
