package io.muster.provisioning.cloud;

import io.muster.core.spec.PowerAction;
import java.util.Optional;

/** What a cloud can do besides, if its instances can be stopped and started. */
public interface PowerControl {

    /**
     * Sends the call, once, and does not wait for its effect. A stop ends the billing for compute where the cloud allows. A start's
     * errors have the operation {@code create}, since they are a create's: no capacity, or no quota.
     *
     * @param seen how a read has just shown the instance, for a cloud whose call depends on the state
     */
    void send(Job job, PowerAction action, Sighting seen);

    /**
     * Like {@link Cloud#find}, with the surest word on whether it runs. If a start that the cloud accepted has failed, the sighting has
     * the reason as its fault.
     */
    Optional<Sighting> read(Job job);
}
