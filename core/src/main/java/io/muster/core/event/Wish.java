package io.muster.core.event;

import io.muster.core.spec.MachineSpec;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What users asked for. Each raises the machine's revision. */
public sealed interface Wish extends Fact {
    /** Has a method for each kind, so that a new kind does not compile until every visitor handles it. */
    interface Visitor<R> {
        R visit(ProvisionRequested wish);

        R visit(RetryRequested wish);

        R visit(DestroyRequested wish);
    }

    <R> R accept(Visitor<R> visitor);

    int revision();

    Cause cause();

    @Override
    default Writer writer() {
        return Writer.REQUEST_SERVICE;
    }

    @Override
    default <R> R match(Function<Wish, R> ifWish, Function<Report, R> ifReport, Function<Decision, R> ifDecision) {
        return ifWish.apply(this);
    }

    /**
     * A new machine, or a new spec for one.
     *
     * @param installation the id that marks all its cloud resources
     * @param replaces the uid of the machine of this name that is to be destroyed first
     */
    record ProvisionRequested(
            int revision,
            Cause cause,
            String installation,
            String fleet,
            MachineSpec spec,
            @Nullable String replaces) implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        public ProvisionRequested(int revision, Cause cause, String installation, String fleet, MachineSpec spec) {
            this(revision, cause, installation, fleet, spec, null);
        }
    }

    record RetryRequested(int revision, Cause cause) implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record DestroyRequested(int revision, Cause cause) implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
