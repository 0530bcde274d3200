package io.muster.core.reconcile;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Hold;
import io.muster.core.event.Membership;
import io.muster.core.event.PoolFact;
import io.muster.core.event.PoolRule;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.pool.Pool;
import io.muster.core.pool.Template;
import io.muster.core.reconcile.Member.Condition;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PoolLimits;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a pool does next. It reads nothing but its arguments, so any replica can carry on from where another has stopped.
 *
 * <p>The rules apply in this order, and no member gets more than one move. None deletes a protected member.
 *
 * <pre>
 * rule        when                                           move
 * DESTROY     the pool is destroyed                          remove every member
 * DISCARD     a new member has failed, or missed "within"    count that towards the brake, and remove or replace it
 * SCALE_DOWN  more than count, besides a roll's surge        remove the least useful
 * ROLL        members are outdated, and it is neither        remove those that the floor can spare, and add up to the
 *             paused nor braked                              ceiling; with no surge, replace them. The first goes alone
 * HEAL        a member has ended                             make it again now
 *             it has been down for "after", and not too      replace it, if its account can be observed
 *             many are down
 * OVERFLOW    a member with no instance has been held for    give it the next entry
 *             "overflowAfter"
 * UPDATE      a member can follow the spec in place          give it the spec
 * SCALE_UP    fewer than count                               add up to the ceiling
 * </pre>
 *
 * <p>Healing makes members from the {@link Pool#safest safest} spec, and so does a pool that is paused or braked. All others get the pool's own.
 */
public final class Reconciler {
    private final LearntFacts learnt;
    private final Roster roster;
    private final Instant now;
    private @Nullable Instant nextLook;

    /**
     * What the pool has learnt, and what it wishes.
     *
     * @param pool as it is after the {@code facts}
     * @param nextLook when time alone will call for another decision
     */
    public record Decision(
            Pool pool,
            List<PoolFact> facts,
            List<Move> moves,
            @Nullable Instant nextLook) {}

    private Reconciler(LearntFacts learnt, Roster roster, Instant now) {
        this.learnt = learnt;
        this.roster = roster;
        this.now = now;
    }

    public static Decision decide(Pool pool, List<Member> members, Instant now) {
        LearntFacts learnt = new LearntFacts(pool, now);
        if (!pool.destroy()) {
            learnt.learnFrom(members.stream()
                    .filter(member -> !member.is(Condition.LEAVING))
                    .toList());
        }
        Reconciler rules = new Reconciler(learnt, new Roster(learnt.pool(), members, now), now);
        if (pool.destroy()) {
            rules.roster.removable(any -> true).forEach(member -> rules.roster.remove(member, PoolRule.DESTROY));
        } else {
            rules.discard();
            rules.scaleDown();
            rules.roll();
            rules.heal();
            rules.roster.untouched().forEach(rules::overflowOrUpdate);
            rules.scaleUp();
        }
        return new Decision(learnt.pool(), learnt.facts(), rules.roster.moves(), rules.nextLook);
    }

    private void discard() {
        for (Member failed : roster.removable(member -> member.is(Condition.FAILED))) {
            // The first member of a roll is tried again as that, and not with the last spec that worked.
            Optional<Template> again =
                    pool().mayRoll() && !roster.isOld(failed) ? Optional.of(pool().template()) : pool().safest();
            again.filter(any -> pool().limits().keepsNames() && roster.staying() <= pool().count())
                    .ifPresentOrElse(
                            template -> roster.replace(failed, template, PoolRule.DISCARD),
                            () -> roster.remove(failed, PoolRule.DISCARD));
        }
    }

    private void scaleDown() {
        for (Member member : roster.removable(any -> true)) {
            int surge = pool().mayRoll()
                    ? Math.min(pool().ceiling() - pool().count(), Math.min(roster.old(), roster.fresh()))
                    : 0;
            if (roster.staying() > pool().count() + surge) {
                roster.remove(member, PoolRule.SCALE_DOWN);
            }
        }
    }

    private void roll() {
        if (!pool().mayRoll()) {
            return;
        }
        roster.untouched().forEach(member -> Roster.agesOutAt(pool(), member).ifPresent(this::isDue));
        boolean alone = goesAlone();
        boolean needsRoom = alone && firstIsHeld(Hold.Kind.QUOTA, Hold.Kind.CAPACITY);
        for (Member old : roster.removable(roster::isOld)) {
            if (!roster.canSpare(old)) {
                continue;
            }
            if (pool().limits().keepsNames()) {
                if (!alone || roster.fresh() == 0) {
                    roster.replace(old, pool().template(), PoolRule.ROLL);
                }
            } else if (!alone
                    || (needsRoom && roster.leaving() == 0 && roster.staying() - roster.fresh() > pool().floor())) {
                roster.remove(old, PoolRule.ROLL);
            }
        }
        if (roster.old() > 0) {
            int wanted = pool().count() - roster.staying() + (pool().limits().keepsNames() ? 0 : roster.old());
            roster.add(alone ? Math.min(wanted, 1 - roster.fresh()) : wanted, pool().template(), PoolRule.ROLL);
        }
    }

    private void heal() {
        PoolLimits.Healing healing = pool().limits().heal();
        Instant allowedFrom = pool().healsFrom();
        for (Member member : roster.removable(each -> healing != null && !each.isUnobserved())) {
            boolean due = member.is(Condition.ENDED)
                    || (member.is(Condition.DOWN) && allowedFrom != null && isDue(healsAt(pool(), member)));
            if (due && member.servesSince().isEmpty()) {
                learnt.noteFailure(member);
            }
            pool().safest().filter(any -> due).ifPresent(template -> roster.replace(member, template, PoolRule.HEAL));
        }
    }

    /** After an outage members come back one by one, and the last of them must get their time too. */
    static Instant healsAt(Pool pool, Member down) {
        return Collections.max(List.of(down.downSince().orElseThrow(), requireNonNull(pool.healsFrom())))
                .plus(requireNonNull(pool.limits().heal()).after());
    }

    private void overflowOrUpdate(Member member) {
        Machine machine = member.machine();
        boolean hasNothing = machine.attempt() == null;
        Template own = Stream.concat(Stream.of(pool().template()), pool().lastGood().stream())
                .filter(template -> member.entryIn(template).isPresent())
                .findFirst()
                .orElse(null);
        if (own != null
                && hasNothing
                && Overflow.dueAt(pool(), own, member).filter(this::isDue).isPresent()) {
            give(member, own, Overflow.movesOf(member, own) + 1, PoolRule.OVERFLOW);
        } else if (own != null
                && pool().mayRoll()
                && own.equals(pool().template())
                && (hasNothing || machine.isIn(Stage::isInService))) {
            give(member, own, Overflow.movesOf(member, own), PoolRule.UPDATE);
        } else if (pool().mayRoll() && hasNothing && Roster.isProtected(pool(), member) && !goesAlone()) {
            // It cannot be replaced, and has nothing that a new spec could cost it.
            give(member, pool().template(), 0, PoolRule.UPDATE);
        } else {
            update(member, member.spec(), member.place(), PoolRule.UPDATE);
        }
    }

    private void scaleUp() {
        int missing = pool().count() - roster.staying();
        if (!pool().mayRoll()) {
            pool().safest().ifPresent(template -> roster.add(missing, template, PoolRule.SCALE_UP));
        } else if (!goesAlone()) {
            roster.add(missing, pool().template(), PoolRule.SCALE_UP);
        } else if (firstIsHeld(Hold.Kind.values())) {
            // The others wait for the first member of a roll, but not for a hold that may last for days.
            pool().fallback()
                    .ifPresent(template -> roster.add(
                            pool().floor() - (roster.staying() - roster.fresh()), template, PoolRule.SCALE_UP));
        }
    }

    private boolean goesAlone() {
        return !pool().trial().proven() && roster.hasOldThatServed();
    }

    private boolean firstIsHeld(Hold.Kind... kinds) {
        return roster.untouched().stream().anyMatch(member -> !roster.isOld(member) && member.isHeldFor(kinds));
    }

    private void give(Member member, Template template, int moves, PoolRule rule) {
        MachineSpec spec =
                template.spec().forMember(moves % template.spec().entries().size(), member.number());
        update(
                member,
                spec,
                new Membership(
                        pool().name(),
                        template.revision(),
                        moves,
                        member.place().pinned(),
                        null),
                rule);
    }

    /** {@code protect} reaches every member, even one that is outdated. */
    private void update(Member member, MachineSpec spec, Membership place, PoolRule rule) {
        MachineSpec wanted = spec.withProtect(
                place.pinned() || pool().template().spec().first().protect());
        if (!wanted.equals(member.spec())) {
            roster.respecify(member, wanted, place, rule);
        }
    }

    /** If it is not, the pool is looked at again when it is. */
    private boolean isDue(Instant at) {
        if (at.isAfter(now) && (nextLook == null || at.isBefore(nextLook))) {
            nextLook = at;
        }
        return !at.isAfter(now);
    }

    private Pool pool() {
        return learnt.pool();
    }
}
