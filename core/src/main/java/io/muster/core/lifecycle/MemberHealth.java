package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.muster.core.event.Membership;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a pool needs to know of the past of a member's instance.
 *
 * @param madeIn the revision of the pool's spec under which its attempt began
 * @param servesSince when it first became available; null until then
 * @param downSince since when it is lost, not running, or failing its check. An instance that is only booting is not down.
 */
public record MemberHealth(
        int madeIn, @Nullable Instant servesSince, @Nullable Instant downSince) {

    /** Null unless the machine is in a pool. */
    static @Nullable MemberHealth after(Attempt attempt, Order order, Instant now) {
        Membership member = order.member();
        if (member == null || member.isClaimed()) {
            return null;
        }
        // An instance that a pool takes in is not on trial.
        boolean isOld = attempt.stage().isInService() || attempt.stage().isLost();
        MemberHealth known = requireNonNullElseGet(
                attempt.health(), () -> new MemberHealth(member.revision(), isOld ? order.createdAt() : null, null));
        boolean isAvailable = attempt.isAvailable(order.spec().ready());
        return new MemberHealth(
                known.madeIn,
                known.servesSince == null && isAvailable ? now : known.servesSince,
                !isAvailable && isDown(attempt) ? requireNonNullElse(known.downSince, now) : null);
    }

    private static boolean isDown(Attempt attempt) {
        Readiness readiness = attempt.readiness();
        return attempt.stage().isLost()
                || (attempt.stage().isInService()
                        && attempt.power().equals(Power.ON)
                        && (!attempt.isOn()
                                || readiness.problem() != null
                                || Boolean.FALSE.equals(readiness.signal())));
    }
}
