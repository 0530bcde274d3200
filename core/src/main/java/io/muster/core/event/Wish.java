package io.muster.core.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.json.Added;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PowerAction;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What users asked for. Each raises the machine's revision. */
public sealed interface Wish extends Fact {
    /** Has a method for each kind, so that a new kind does not compile until every visitor handles it. */
    interface Visitor<R> {
        R visit(ProvisionRequested wish);

        R visit(RetryRequested wish);

        R visit(DestroyRequested wish);

        R visit(PowerRequested wish);

        R visit(ExtendRequested wish);

        R visit(ReadySignalled wish);

        R visit(ForgetRequested wish);

        R visit(VolumeDestroyRequested wish);
    }

    <R> R accept(Visitor<R> visitor);

    int revision();

    Cause cause();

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
        return ifWish.apply(this);
    }

    /**
     * A new machine, or a new spec for one.
     *
     * @param installation the id that marks all its cloud resources
     * @param replaces the uid of the machine of this name that is to be destroyed first
     * @param expiresAt when its {@code ttl} ends
     * @param inPlace whether security groups and volumes follow it in place. Release 0.1.0 called them outdated, and its log must fold as it did.
     */
    record ProvisionRequested(
            int revision,
            Cause cause,
            String installation,
            String fleet,
            MachineSpec spec,
            @Nullable String replaces,
            @Nullable Instant expiresAt,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean inPlace,
            @Added("a pool") @Nullable Membership member)
            implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        public ProvisionRequested(int revision, Cause cause, String installation, String fleet, MachineSpec spec) {
            this(revision, cause, installation, fleet, spec, null, null, false, null);
        }
    }

    /** With {@code adopt}, the id of a stray of its name, it takes that instance and makes none. */
    record RetryRequested(
            int revision,
            Cause cause,
            @Added("`retry --adopt`") @Nullable String adopt) implements Wish {

        public RetryRequested(int revision, Cause cause) {
            this(revision, cause, null);
        }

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

    @Added("`stop`, `start` or `reboot`")
    record PowerRequested(int revision, Cause cause, PowerAction action) implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    @Added("`extend`")
    record ExtendRequested(int revision, Cause cause, Instant expiresAt) implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** It is about the instance of the moment, and not about a later one. */
    @Added("`ready`")
    record ReadySignalled(int revision, Cause cause, boolean ready) implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** With {@code force}, the record is dropped even if the cloud cannot take the marks off. */
    @Added("`forget`")
    record ForgetRequested(int revision, Cause cause, boolean force) implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** It counts even for a machine that is destroyed or forgotten. */
    @Added("a kept volume")
    record VolumeDestroyRequested(int revision, Cause cause, String volume) implements Wish {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
