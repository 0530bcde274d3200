package io.muster.simulation.invariants;

import io.muster.core.api.PoolStatus;
import io.muster.core.diagnosis.Finding;
import io.muster.core.reconcile.Member;
import io.muster.simulation.Installation;
import io.muster.simulation.PoolRequests;
import io.muster.simulation.clouds.Resource;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Once nothing is wrong, a pool has its count of instances with its spec, unless it says what a person must do. */
public final class ConvergesToCount extends Invariant {
    /** A roll of every member, after the longest wait in a hold and for healing. */
    private static final Duration PATIENCE = Duration.ofMinutes(40);

    public ConvergesToCount(Installation muster) {
        super(muster);
    }

    /** Nobody has told the pool that all is mended. */
    public void comesToRestUnprompted() {
        boolean rests = muster.runUntil(
                PATIENCE,
                () -> muster.services.areInStep()
                        && status().map(pool -> pool.state().isAtRest() || needsPerson(pool))
                                .orElse(true));
        require(rests, () -> "not at rest: " + status());
    }

    /** {@code meanwhile} does what the pool advises, once a second. */
    public void reaches(int count, String image, Runnable meanwhile) {
        boolean reached = muster.runUntil(PATIENCE, () -> {
            meanwhile.run();
            List<Resource> instances = instances();
            return muster.services.areInStep()
                    && instances.size() == count
                    && instances.stream().allMatch(each -> each.image.contains(image) && muster.guests.answers(each))
                    && status().filter(pool -> pool.state() == PoolStatus.State.STEADY
                                    && pool.available() == count
                                    && pool.current() == count
                                    && pool.members() == count)
                            .isPresent();
        });
        require(reached, () -> "it wants " + count + ", the clouds hold " + instances() + ", and it says " + status());
    }

    /** The instances that carry a member's name and the mark of its attempt. */
    private List<Resource> instances() {
        return muster.resources()
                .filter(each -> each.isInstance()
                        && Member.poolOf(muster.log.journal(each.machine).machine())
                                .isPresent()
                        && (!muster.isExcused(each)
                                || each.id.equals(
                                        muster.log.status(each.machine).instanceId())))
                .toList();
    }

    private Optional<PoolStatus> status() {
        return muster.log.poolStatus(PoolRequests.POOL);
    }

    private static boolean needsPerson(PoolStatus pool) {
        return (pool.why().contains("`muster ") && !pool.why().contains("unless it recovers"))
                || pool.why().contains("`protect`")
                || pool.why().contains("Correct the name in the fleet file")
                || pool.why().contains("Raise `maxUnavailable`")
                || (pool.error() != null
                        && Finding.IN_THE_WAY.code().equals(pool.error().code()));
    }
}
