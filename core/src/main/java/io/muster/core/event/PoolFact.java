package io.muster.core.event;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.json.Added;
import io.muster.core.spec.PoolLimits;
import io.muster.core.spec.PoolSpec;
import io.muster.core.spec.RolloutAction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The events of a pool. The first four are what users asked for, and raise its revision. The rest are what it has learnt from its members. */
public sealed interface PoolFact extends Fact {
    /** Has a method for each kind, so that a new kind does not compile until every visitor handles it. */
    interface Visitor<R> {
        R visit(PoolApplied fact);

        R visit(PoolScaled fact);

        R visit(RolloutRequested fact);

        R visit(PoolDestroyRequested fact);

        R visit(MemberFailed fact);

        R visit(SpecWorked fact);

        R visit(RolloutFinished fact);

        R visit(HealingHeld fact);

        R visit(HealingResumed fact);
    }

    <R> R accept(Visitor<R> visitor);

    /** Null unless a user asked for it. */
    default @Nullable Cause cause() {
        return null;
    }

    @Override
    default Writer writer() {
        return Writer.REQUEST_SERVICE;
    }

    @Override
    default <R> R match(
            Function<Wish, R> ifWish,
            Function<Report, R> ifReport,
            Function<Decision, R> ifDecision,
            Function<PoolFact, R> ifPool) {
        return ifPool.apply(this);
    }

    /** A new pool, or a new spec, count or limits for one. {@code installation} is as in {@link Wish.ProvisionRequested}. */
    @Added("a pool")
    record PoolApplied(
            int revision, Cause cause, String installation, String fleet, int count, PoolSpec spec, PoolLimits limits)
            implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record PoolScaled(int revision, Cause cause, int count) implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record RolloutRequested(int revision, Cause cause, RolloutAction action) implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record PoolDestroyRequested(int revision, Cause cause) implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * A new member has failed before it was ever available.
     *
     * @param id tells this failure from any other of that name, so that it counts once
     * @param fallback whether it was made from the last spec that worked, in place of the pool's own
     * @param what how it failed, as the rest of a sentence that begins with its name
     * @param error null if no cloud refused it, as when it was not ready in time; then so is {@code diagnosis}
     */
    record MemberFailed(
            String member,
            String id,
            boolean fallback,
            String what,
            @Nullable CloudError error,
            @Nullable Diagnosis diagnosis)
            implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A member has become available, which ends a row of failures. {@code fallback} is as in {@link MemberFailed}. */
    record SpecWorked(boolean fallback) implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Every member has the pool's spec, and has been available. */
    record RolloutFinished() implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** More members are unavailable than the pool may replace. */
    record HealingHeld() implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record HealingResumed() implements PoolFact {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
