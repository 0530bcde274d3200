package io.muster.core.reconcile;

import static java.util.stream.Collectors.groupingBy;

import io.muster.core.api.PoolStatus;
import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows a pool as users see it. It goes by the decision that request-service acts on, so the two cannot disagree. */
public final class PoolStatuses {
    private PoolStatuses() {}

    /** Empty if the pool has never been asked for. The {@code journals} may be of any machines, and must include all its members. */
    public static Optional<PoolStatus> of(Journal ofPool, Collection<Journal> journals, Instant now) {
        return Optional.ofNullable(ofPool.pool()).map(pool -> {
            List<Member> members = members(pool, journals);
            Reconciler.Decision decision = Reconciler.decide(pool, members, now);
            Outlook outlook =
                    frozen(ofPool, journals).map(Outlook::frozenBy).orElseGet(() -> Outlook.of(decision, members, now));
            return new PoolStatus(
                    pool.name(),
                    pool.fleet(),
                    pool.revision(),
                    outlook.state(),
                    pool.count(),
                    members.size(),
                    (int) members.stream()
                            .filter(member -> member.is(Member.Condition.AVAILABLE))
                            .count(),
                    (int) members.stream()
                            .filter(member -> isCurrent(pool, member, now))
                            .count(),
                    members.stream()
                            .collect(groupingBy(
                                    member -> member.machine().account(),
                                    TreeMap::new,
                                    Collectors.summingInt(any -> 1))),
                    outlook.why(),
                    outlook.error());
        });
    }

    /** In the order of their numbers. */
    public static List<Member> members(Pool pool, Collection<Journal> journals) {
        return journals.stream()
                .flatMap(journal -> Member.of(pool, journal.machine()).stream())
                .sorted(Comparator.comparingInt(Member::number))
                .toList();
    }

    /** Whether it has the pool's spec, and needs no new instance. */
    public static boolean isCurrent(Pool pool, Member member, Instant now) {
        return !member.is(Member.Condition.LEAVING) && !Roster.isOutdated(pool, member, now);
    }

    /** The first of them that this release cannot fold. With one such, nothing about the pool is certain. */
    public static Optional<Journal> frozen(Journal ofPool, Collection<Journal> journals) {
        return Stream.concat(Stream.of(ofPool), journals.stream())
                .filter(journal -> journal.frozen() != null)
                .findFirst();
    }
}
