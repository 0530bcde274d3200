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

    /** Nothing of the attempt is left in the cloud. */
    record AttemptClosed(String token, Closure reason) implements Report {}

    /** How the instance is now: its state, all its warnings, and the labels that are, or may be, set on it. */
    record DriftObserved(String token, Instance instance, List<Warning> warnings, Map<String, String> labels)
            implements Report {}

    record MachineDestroyed() implements Report {}

    enum Closure implements Named {
        NEVER_SENT,
        REFUSED,
        NO_TRACE,
        DELETED
    }
}
