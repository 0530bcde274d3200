package io.muster.core.reconcile;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Membership;
import io.muster.core.event.PoolRule;
import io.muster.core.lifecycle.Stage;
import io.muster.core.pool.Pool;
import io.muster.core.pool.Template;
import io.muster.core.spec.MachineSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A pool's members while one decision is being made, and the moves so far. Each count is as it will be after those. */
final class Roster {
    private final Pool pool;
    private final List<Move> moves = new ArrayList<>();

    /** Those that no move is about yet. */
    private final Set<Member> untouched = Collections.newSetFromMap(new IdentityHashMap<>());

    /** In the order in which a scale-down takes them. */
    private final List<Member> inOrder;

    private final Set<Member> outdated = Collections.newSetFromMap(new IdentityHashMap<>());
    private int staying;
    private int leaving;
    private int available;
    private int fresh;
    private int old;
    private int oldThatServed;
    private int currentAvailable;

    Roster(Pool pool, List<Member> members, Instant now) {
        this.pool = pool;
        for (Member member : members) {
            if (member.is(Member.Condition.LEAVING)) {
                leaving++;
                continue;
            }
            untouched.add(member);
            if (isOutdated(pool, member, now)) {
                outdated.add(member);
            }
            count(member, 1);
        }
        // A braked pool keeps its old members, so there it is those of the new spec that go first.
        Optional<Template> lastGood = pool.lastGood().filter(any -> pool.isBraked());
        Predicate<Member> wanted =
                member -> lastGood.map(good -> member.entryIn(good).isPresent()).orElse(!outdated.contains(member));
        // The outdated, then the overflowed, then the rest.
        IdentityHashMap<Member, Integer> ranks = new IdentityHashMap<>();
        untouched.forEach(member -> ranks.put(
                member,
                !wanted.test(member) ? 0 : member.entryIn(pool.template()).orElse(0) > 0 ? 1 : 2));
        inOrder = members.stream()
                .filter(untouched::contains)
                .sorted(Comparator.comparing(Member::hasInstance)
                        .thenComparing(member -> member.is(Member.Condition.AVAILABLE))
                        .thenComparing(member -> requireNonNull(ranks.get(member)))
                        .thenComparing(member -> -member.number()))
                .toList();
    }

    /** Whether it needs a new instance, for another spec, a restart or its age. */
    static boolean isOutdated(Pool pool, Member member, Instant now) {
        return member.entryIn(pool.template()).isEmpty()
                || agesOutAt(pool, member).filter(at -> !at.isAfter(now)).isPresent();
    }

    static Optional<Instant> agesOutAt(Pool pool, Member member) {
        return Optional.ofNullable(pool.limits().maxAge())
                .flatMap(age -> member.servesSince().map(since -> since.plus(age)));
    }

    /** The pool's own {@code protect} counts before it has reached the member. */
    static boolean isProtected(Pool pool, Member member) {
        return member.spec().protect() || pool.template().spec().first().protect();
    }

    /** The members that no move is about, in the order in which a scale-down takes them. */
    List<Member> untouched() {
        return inOrder.stream().filter(untouched::contains).toList();
    }

    /** Those of them that the pool may delete. */
    List<Member> removable(Predicate<Member> which) {
        return untouched().stream()
                .filter(member -> !isProtected(pool, member) && which.test(member))
                .toList();
    }

    /** Whether a roll is to replace it. */
    boolean isOld(Member member) {
        return outdated.contains(member) && !isProtected(pool, member);
    }

    int staying() {
        return staying;
    }

    int leaving() {
        return leaving;
    }

    int old() {
        return old;
    }

    /** Whether a roll would cost the pool anything. */
    boolean hasOldThatServed() {
        return oldThatServed > 0;
    }

    /** Those that have the pool's own spec. */
    int fresh() {
        return fresh;
    }

    /** How many more the clouds may hold. */
    private int room() {
        return pool.ceiling() - staying - leaving;
    }

    /**
     * Whether a roll may take the member and leave enough available. One that fails its check is no loss. But those go no faster than new
     * ones come, since it may be the check that is cut off. One that is not shown, or is only being rebooted or checked anew, may be serving all the same.
     */
    boolean canSpare(Member member) {
        if (member.is(Member.Condition.AVAILABLE)) {
            return available > pool.floor();
        }
        if (!member.hasServed()) {
            return true;
        }
        boolean mayBeServing = member.machine().isIn(Stage::isLost) || member.is(Member.Condition.COMING);
        return mayBeServing ? available >= pool.floor() : oldThatServed + currentAvailable > pool.floor();
    }

    List<Move> moves() {
        return List.copyOf(moves);
    }

    /** Adds as many of them as there is room for. */
    void add(int number, Template template, PoolRule rule) {
        for (int i = 0; i < number && room() > 0; i++) {
            moves.add(new Move.Add(template, rule));
            arrive(template);
        }
    }

    void remove(Member member, PoolRule rule) {
        take(new Move.Remove(member, rule), member);
        leaving++;
    }

    /** A lost member keeps its uid, so that its instance is looked for once more before anything is deleted or made. */
    void replace(Member member, Template template, PoolRule rule) {
        Membership place = new Membership(
                pool.name(), template.revision(), 0, member.place().pinned(), null);
        take(
                member.isLost() && rule == PoolRule.HEAL
                        ? new Move.Respecify(member, template.spec().forMember(0, member.number()), place, rule)
                        : new Move.Replace(member, template, rule),
                member);
        arrive(template);
    }

    void respecify(Member member, MachineSpec spec, Membership place, PoolRule rule) {
        untouched.remove(member);
        moves.add(new Move.Respecify(member, spec, place, rule));
    }

    private void take(Move move, Member member) {
        untouched.remove(member);
        count(member, -1);
        moves.add(move);
    }

    private void arrive(Template template) {
        staying++;
        if (template.asksForSameAs(pool.template())) {
            fresh++;
        } else {
            old++;
        }
    }

    private void count(Member member, int change) {
        boolean isAvailable = member.is(Member.Condition.AVAILABLE);
        staying += change;
        available += isAvailable ? change : 0;
        fresh += outdated.contains(member) ? 0 : change;
        old += isOld(member) ? change : 0;
        oldThatServed += isOld(member) && member.hasServed() ? change : 0;
        currentAvailable += !isOld(member) && isAvailable ? change : 0;
    }
}
