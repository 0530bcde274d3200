package io.muster.core.reconcile;

import io.muster.core.event.Hold;
import io.muster.core.pool.Pool;
import io.muster.core.pool.Template;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A member's way through the entries of its pool's spec. */
final class Overflow {
    /** A member that every entry has refused goes round again, ever more rarely. */
    private static final Duration LONGEST_WAIT_IN_LAST_ENTRY = Duration.ofHours(1);

    private static final int MOST_DOUBLINGS = 20;

    private Overflow() {}

    /** Empty unless it waits for what another entry might have. */
    static Optional<Instant> dueAt(Pool pool, Template template, Member member) {
        int entries = template.spec().entries().size();
        int next = movesOf(member, template) + 1;
        Duration usual = pool.limits().overflowAfter();
        Duration wait = next % entries != 0
                ? usual
                : Durations.longer(
                        usual,
                        Durations.shorter(
                                usual.multipliedBy(2L << Math.min(next / entries, MOST_DOUBLINGS)),
                                LONGEST_WAIT_IN_LAST_ENTRY));
        return member.held()
                .filter(any -> entries > 1
                        && member.machine().successor() == null
                        && !member.hasInstance()
                        && member.isHeldFor(Hold.Kind.QUOTA, Hold.Kind.CAPACITY, Hold.Kind.CREDENTIALS))
                .map(obstacle -> obstacle.since().plus(wait));
    }

    /** A member can get its instance from one entry just as it is moved to the next. Its count of moves then follows the instance. */
    static int movesOf(Member member, Template template) {
        int entry = member.entryIn(template).orElseThrow();
        return member.place().moves() % template.spec().entries().size() == entry
                ? member.place().moves()
                : entry;
    }
}
