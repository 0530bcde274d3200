package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.Problem;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Member;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.wishes.MemberWishes;
import io.muster.core.wishes.PoolWishes;
import io.muster.core.wishes.WishWriter;
import io.muster.engine.pools.Claims;
import io.muster.engine.store.Store;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names that a request for a pool is about, and what it makes of each. */
record PoolScopes(Store store, RequestTables tables, InstantSource clock) {

    /** For a command that changes only the pool, whose worker then does the rest. */
    static RequestScope ofPool(String pool, BiFunction<PoolWishes, Journal, WishWriter.Entry> command) {
        return new RequestScope(
                List.of(PoolNames.key(pool)),
                (writer, journal) -> Optional.of(command.apply(new PoolWishes(writer), journal)));
    }

    /** The pool, and the machines that it takes in or whose names it needs. */
    RequestScope apply(Request.WantedPool wanted, List<String> inFleet) {
        String key = PoolNames.key(wanted.name());
        Pool known = Optional.ofNullable(
                        store.inTransaction(() -> store.journals().read(List.of(key)))
                                .get(key))
                .map(journal -> journal.expected().pool())
                .orElse(null);
        Stream<String> needed = IntStream.rangeClosed(1, MemberWishes.namesNeeded(wanted, known))
                .mapToObj(number -> PoolNames.member(wanted.name(), number));
        return ofPool(wanted.name(), (pools, journal) -> pools.apply(learnt(pools, journal), wanted))
                .and(new RequestScope(
                        Stream.concat(needed, inFleet.stream()).distinct().toList(),
                        (writer, journal) -> new MemberWishes(writer).takeIn(journal, wanted, known)));
    }

    RequestScope rollout(Request.Rollout request) {
        return ofPool(request.pool(), (pools, journal) -> pools.rollout(learnt(pools, journal), request.action()));
    }

    /** The members go in the same request, so that a protected one refuses all of it. */
    RequestScope destroy(String pool) {
        return ofPool(pool, PoolWishes::destroy)
                .and(new RequestScope(
                        store.inTransaction(() -> tables.pools().members().of(pool, false)).stream()
                                .sorted()
                                .toList(),
                        (writer, journal) -> new MemberWishes(writer).destroyIfIn(journal, pool)));
    }

    /** The fleets' pools, but for those that are {@code spared}. */
    RequestScope destroyIn(Set<String> fleets, Set<String> spared) {
        List<String> pools = fleets.isEmpty()
                ? List.of()
                : store.inTransaction(() -> tables.pools().poolsIn(fleets));
        return new RequestScope(
                pools.stream()
                        .filter(pool -> !spared.contains(pool))
                        .map(PoolNames::key)
                        .toList(),
                (writer, journal) -> new PoolWishes(writer).destroyIfIn(journal, fleets));
    }

    /** Needs the transaction that writes the claim. */
    RequestScope claim(Request.Claim claim, TeamGuard guard) {
        guard.requireVisible(claim.pool());
        Member member = claims().choose(claim.pool(), clock.instant());
        return ofPool(
                        claim.pool(),
                        (pools, journal) -> PoolWishes.unchanged(
                                pools.learnFrom(
                                        journal,
                                        store.journals()
                                                .read(List.of(member.name()))
                                                .values()),
                                null))
                .and(new RequestScope(List.of(member.name()), (writer, journal) -> {
                    Machine locked = requireNonNull(journal.expected().machine());
                    if (!locked.order().equals(member.machine().order())
                            || !Member.of(locked).is(Member.Condition.AVAILABLE)) {
                        throw Problem.Kind.UNAVAILABLE.exception(
                                "The member changed while it was being claimed. Nothing was changed; try again.");
                    }
                    return Optional.of(new MemberWishes(writer).claim(journal, claim));
                }));
    }

    /** The machine that the claim with this id has got. */
    String claimedBy(Request.Claim claim, String id) {
        return claims().claimedBy(claim.pool(), id)
                .orElseThrow(() -> Problem.Kind.CONFLICT.exception(
                        "The machine that this claim got has been destroyed or forgotten since."));
    }

    private Claims claims() {
        return new Claims(store.journals(), tables.pools().members());
    }

    private Journal learnt(PoolWishes pools, Journal pool) {
        return pools.learnFrom(
                pool,
                store.journals()
                        .read(tables.pools().members().of(PoolNames.ofKey(pool.name()), false))
                        .values());
    }
}
