package io.muster.core.event;

import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.spec.Placement;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Volume;
import io.muster.core.text.Named;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a provisioner did and saw. A report names the attempt that it is about by {@code token}. One made before any
 * attempt names the {@code revision} that it acted on, and counts only if no request has overtaken it.
 */
public sealed interface Report extends Fact {
    /** Has a method for each kind, so that a new kind does not compile until every visitor handles it. */
    interface Visitor<R> {
        R visit(AttemptStarted report);

        R visit(InstanceCreated report);

        R visit(ProvisionSucceeded report);

        R visit(ProvisionFailed report);

        R visit(ProvisionHeld report);

        R visit(ProvisionResumed report);

        R visit(InstanceFound report);

        R visit(ReacquireStarted report);

        R visit(DeleteStarted report);

        R visit(AttemptClosed report);

        R visit(DriftObserved report);

        R visit(MachineDestroyed report);

        R visit(SizesChosen report);

        R visit(AdoptionStarted report);

        R visit(RebootStarted report);

        R visit(PowerChanged report);

        R visit(InstanceAdjusted report);

        R visit(ReadinessObserved report);

        R visit(VolumeStarted report);

        R visit(VolumeObserved report);

        R visit(VolumeFailed report);

        R visit(VolumeGone report);

        R visit(MachineForgotten report);
    }

    <R> R accept(Visitor<R> visitor);

    @Override
    default Writer writer() {
        return Writer.PROVISIONER_SERVICE;
    }

    @Override
    default <R> R match(
            Function<Wish, R> ifWish,
            Function<Report, R> ifReport,
            Function<Decision, R> ifDecision,
            Function<PoolFact, R> ifPool) {
        return ifReport.apply(this);
    }

    /** Opens an attempt. The create is sent only once this has been read back from the log and found to count. */
    record AttemptStarted(int revision, String token, Launch launch, Patience patience) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The instance exists. It is {@code seen} if a read showed it, and not just the reply to the create. */
    record InstanceCreated(String token, Instance instance, boolean seen) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record ProvisionSucceeded(String token, Instance instance) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record ProvisionFailed(int revision, @Nullable String token, Failure failure) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The machine joins a hold without asking the cloud. The error is that of a machine which did ask. */
    record ProvisionHeld(int revision, Failure failure, Diagnosis diagnosis, Hold hold, Duration probeInterval)
            implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The cloud says that the machine's hold is over, and the machine queues for its attempt, in {@code placement} if given. For a stop, start or reboot, the cloud has taken the call. */
    record ProvisionResumed(int revision, @Nullable Placement placement) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The instance that was lost shows again. */
    record InstanceFound(String token, Instance instance, List<Warning> warnings) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The new spec has been checked against the instance, which may now be handed back to be taken again. */
    record ReacquireStarted(int revision, String token) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * Written before the first delete is sent, so that history has every one. It changes no state, and so counts even for
     * an attempt that is closed, or a machine that is destroyed.
     *
     * @param swept whether a sweep found the instance, which is then not the one that the machine's status names
     */
    record DeleteStarted(String token, @Nullable String instanceId, DeleteReason reason, boolean swept)
            implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The attempt is over. Nothing of it is left in the cloud, unless it is released, or was lost and its machine is protected. */
    record AttemptClosed(String token, Closure reason) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** How the instance is now: its state, all its warnings, and the labels that are, or may be, set on it. */
    record DriftObserved(String token, Instance instance, List<Warning> warnings, Map<String, String> labels)
            implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record MachineDestroyed() implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The sizes that have the cores and memory asked for, smallest first. */
    record SizesChosen(int revision, List<String> sizes) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Opens an attempt with an instance that exists already. Its marks are set only once this counts. */
    record AdoptionStarted(
            int revision, String token, Launch launch, Patience patience, Instance instance, Traits traits)
            implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Written before a reboot is sent, since nothing in the cloud would show that it was. */
    record RebootStarted(String token) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record PowerChanged(String token, PowerAction action, Instance instance) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The instance now has these security groups, and these volumes besides its kept ones. */
    record InstanceAdjusted(String token, List<String> securityGroups, List<Volume> volumes) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * The check has begun to pass, or has the {@code problem}.
     *
     * @param checkedSince tells this round of checks from those before a restart, or of another spec
     */
    record ReadinessObserved(
            String token, Instant checkedSince, @Nullable String problem) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** As {@link AttemptStarted} for a kept volume, which has a {@code token} of its own since it outlives the {@code attempt}. */
    record VolumeStarted(
            String attempt,
            String token,
            Volume volume,
            @Nullable String zone) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A kept volume exists. {@code attachedTo} is the token of the attempt whose instance has been given it. */
    record VolumeObserved(
            String token, String id, int sizeGb, @Nullable String attachedTo) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A kept volume cannot be looked for, or deleted. */
    record VolumeFailed(String token, Failure failure) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A kept volume was never made, or has been deleted. */
    record VolumeGone(String token, Closure reason) implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record MachineForgotten() implements Report {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    enum Closure implements Named {
        NEVER_SENT,
        REFUSED,
        NO_TRACE,
        DELETED,
        /** Its instance is lost, and makes way for the new one that was asked for. */
        LOST,
        /** Its instance is handed back as it is, and is no longer Muster's. */
        RELEASED
    }
}
