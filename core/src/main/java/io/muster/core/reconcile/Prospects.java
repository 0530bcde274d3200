package io.muster.core.reconcile;

import io.muster.core.event.PoolRule;
import io.muster.core.pool.Pool;
import java.time.Instant;
import java.util.List;

/**
 * What becomes of each of a pool's present members by the time that it is steady, for a plan.
 *
 * @param sparedOutdated those of the {@code kept} that only their protection keeps
 */
public record Prospects(List<Member> removed, List<Member> replaced, List<Member> kept, List<Member> sparedOutdated) {

    /** None of the {@code members} is leaving. */
    public static Prospects of(Pool pool, List<Member> members, Instant now) {
        Roster roster = new Roster(pool, members, now);
        List<Member> removed = roster.removable(any -> true).stream()
                .limit(Math.max(0, members.size() - pool.count()))
                .toList();
        removed.forEach(member -> roster.remove(member, PoolRule.SCALE_DOWN));
        List<Member> kept = roster.untouched().stream()
                .filter(member -> !roster.isOld(member))
                .toList();
        return new Prospects(
                removed,
                roster.removable(roster::isOld),
                kept,
                kept.stream()
                        .filter(member -> Roster.isOutdated(pool, member, now))
                        .toList());
    }

    /** Whether it has something to change that needs no new instance. */
    public static boolean followsInPlace(Pool pool, Member member) {
        return member.entryIn(pool.template())
                .map(entry -> pool.template().spec().forMember(entry, member.number()))
                .filter(spec -> !spec.withProtect(
                                spec.protect() || member.place().pinned())
                        .equals(member.spec()))
                .isPresent();
    }
}
