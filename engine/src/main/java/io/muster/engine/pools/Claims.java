package io.muster.engine.pools;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.event.Membership;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Member;
import io.muster.core.reconcile.PoolStatuses;
import io.muster.core.spec.PoolNames;
import io.muster.core.wishes.PoolWishes;
import io.muster.engine.store.Journals;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the member for a claim. It needs a transaction, and holds the pool's lock from then on, so no other claim and no roll can take the same. */
public record Claims(Journals journals, PoolMembers members) {
    /** A steady pool has an available member among the first few. */
    private static final int FIRST_READ = 8;

    /** The one with the lowest number, and for choice one that has the pool's spec. */
    public Member choose(String name, Instant now) {
        Pool pool = PoolWishes.living(
                requireNonNull(journals.lock(List.of(PoolNames.key(name))).get(PoolNames.key(name))));
        List<String> names = members.of(name, false).stream()
                .sorted(Comparator.comparingInt(PoolNames::numberOf))
                .toList();
        Member outdated = null;
        for (int from = 0, size = FIRST_READ; from < names.size(); from += size, size *= 4) {
            List<Journal> some =
                    journals.read(names.subList(from, Math.min(names.size(), from + size))).values().stream()
                            .filter(journal -> journal.frozen() == null)
                            .map(Journal::expected)
                            .toList();
            for (Member member : PoolStatuses.members(pool, some)) {
                // A member that is protected by itself is somebody's already.
                if (member.is(Member.Condition.AVAILABLE) && !member.place().pinned()) {
                    if (PoolStatuses.isCurrent(pool, member, now)) {
                        return member;
                    }
                    outdated = requireNonNullElse(outdated, member);
                }
            }
        }
        return Optional.ofNullable(outdated)
                .orElseThrow(() -> Problem.Kind.NONE_AVAILABLE.exception("Pool `" + name + "` has no available member. "
                        + (pool.count() == 0
                                ? "Its count is 0."
                                : "`muster pools " + name + "` says what it waits for.")));
    }

    /** The machine that an earlier claim with this id has got, as long as that exists. */
    public Optional<String> claimedBy(String pool, String requestId) {
        return journals.read(members.of(pool, true)).values().stream()
                .flatMap(journal -> Stream.ofNullable(journal.expected().machine()))
                .filter(machine -> Optional.ofNullable(machine.latestOrder().member())
                        .map(Membership::claim)
                        .equals(Optional.of(requestId)))
                .map(Machine::name)
                .findFirst();
    }
}
