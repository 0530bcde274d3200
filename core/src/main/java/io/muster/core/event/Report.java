package io.muster.core.event;

import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.spec.Placement;
import io.muster.core.text.Named;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a provisioner did and saw. A report names the attempt that it is about by {@code token}. One made before any
 * attempt names the {@code revision} that it acted on, and counts only if no request has overtaken it.
 */
public sealed interface Report extends Fact {
    @Override
    default Writer writer() {
        return Writer.PROVISIONER_SERVICE;
    }

    /** Opens an attempt. The create is sent only once this has been read back from the log and found to count. */
    record AttemptStarted(int revision, String token, Launch launch, Patience patience) implements Report {}

    /** The instance exists. It is {@code seen} if a read showed it, and not just the reply to the create. */
    record InstanceCreated(String token, Instance instance, boolean seen) implements Report {}

    record ProvisionSucceeded(String token, Instance instance) implements Report {}

    record ProvisionFailed(int revision, @Nullable String token, Failure failure) implements Report {}

    /** The machine joins a hold without asking the cloud. The error is that of a machine which did ask. */
    record ProvisionHeld(int revision, Failure failure, Diagnosis diagnosis, Hold hold, Duration probeInterval)
            implements Report {}

    /** The cloud says that the machine's hold is over, and the machine queues for its attempt, in {@code placement} if given. */
    record ProvisionResumed(int revision, @Nullable Placement placement) implements Report {}

    /** The instance that was lost shows again. */
    record InstanceFound(String token, Instance instance, List<Warning> warnings) implements Report {}

    /** The new spec has been checked against the instance, which may now be handed back to be taken again. */
    record ReacquireStarted(int revision, String token) implements Report {}

    /**
     * Written before the first delete is sent, so that history has every one. It changes no state, and so counts even for
     * an attempt that is closed, or a machine that is destroyed.
     *
     * @param swept whether a sweep found the instance, which is then not the one that the machine's status names
     */
    record DeleteStarted(String token, @Nullable String instanceId, DeleteReason reason, boolean swept)
            implements Report {}

    /** The attempt is over. Nothing of it is left in the cloud, unless it was lost and its machine is protected. */
    record AttemptClosed(String token, Closure reason) implements Report {}

    /** How the instance is now: its state, all its warnings, and the labels that are, or may be, set on it. */
    record DriftObserved(String token, Instance instance, List<Warning> warnings, Map<String, String> labels)
            implements Report {}

    record MachineDestroyed() implements Report {}

    enum Closure implements Named {
        NEVER_SENT,
        REFUSED,
        NO_TRACE,
        DELETED,
        /** Its instance is lost, and makes way for the new one that was asked for. */
        LOST
    }
}
