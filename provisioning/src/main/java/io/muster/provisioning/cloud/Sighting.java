package io.muster.provisioning.cloud;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Instance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the installation's instances, as a read showed it.
 *
 * @param token of the attempt that made it; empty if it has lost that mark
 * @param fault the cloud's reason for a failed, gone or repairable instance. One that a list shows as {@code FAILED}
 *     without it is read again with {@link Cloud#find}.
 * @param volumes how many are attached, where {@link Cloud#finish} needs to know
 * @param addresses all that it has, where the cloud does not say which is on the spec's network; otherwise none
 */
public record Sighting(
        String token,
        Instance instance,
        Condition condition,
        @Nullable CloudError fault,
        int volumes,
        List<String> addresses) {

    /** The state of an instance of which there is only a part, such as its NIC. */
    public static final String NOT_MADE = "not made";

    public Sighting(String token, Instance instance, Condition condition, @Nullable CloudError fault) {
        this(token, instance, condition, fault, 0, List.of());
    }

    public Sighting withFault(CloudError reason) {
        return new Sighting(token, instance, condition, reason, volumes, addresses);
    }

    /** The instance, with its addresses as they were known before for as long as it has them. */
    public Instance instanceKeeping(Instance known) {
        return instance.at(
                kept(known.privateAddress(), instance.privateAddress()),
                kept(known.publicAddress(), instance.publicAddress()));
    }

    private @Nullable String kept(@Nullable String known, @Nullable String shown) {
        return known != null && addresses.contains(known) ? known : shown;
    }

    /** Of an instance that was once whole, this means that it is gone and has left a part behind. */
    public boolean isRemnant() {
        return condition == Condition.INCOMPLETE && fault == null && NOT_MADE.equals(instance.state());
    }

    /** Whether it shows the instance itself, in whatever state, and not its end or a mere part of it. */
    public boolean exists() {
        return condition != Condition.GONE && !NOT_MADE.equals(instance.state());
    }

    /** Whether it is sound and does not run. */
    public boolean isOff() {
        return condition == Condition.STOPPED || condition == Condition.IDLE;
    }

    public enum Condition {
        STARTING,
        /** It waits for {@link Cloud#finish}: it is partly made or, with a fault, has failed in a way that can be repaired. */
        INCOMPLETE,
        RUNNING,
        /** It exists and is sound, but neither runs nor is stopped as Muster would stop it: it is paused, say. */
        IDLE,
        /** It is as {@link PowerControl} leaves it after a stop. */
        STOPPED,
        /** It is on its way from one of those states to another, or is rebooting. No further call would be taken. */
        SWITCHING,
        FAILED,
        /** It is deleted, or on its way there. */
        GONE,
        /** The cloud says that it cannot tell. */
        UNREACHABLE,
        /** A state that the adapter does not know. */
        UNRECOGNISED
    }
}
