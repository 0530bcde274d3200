package io.muster.provisioning.cloud;

import io.muster.core.diagnosis.Operation;
import java.time.Duration;

/** The right to call an account's cloud, which one replica has at a time. */
@FunctionalInterface
public interface Permit {
    /** No single request may take longer. A lease is longer than this. */
    Duration CALL_TIMEOUT = Duration.ofSeconds(20);

    /**
     * To be asked just before every request.
     *
     * @throws CloudException unless the lease will outlast {@link #CALL_TIMEOUT}
     */
    void check(Operation operation);

    /**
     * To be asked while a write waits for a rate limit, which can take long enough for a pause or a stop to come.
     *
     * @throws CloudException if it is not to be sent after all
     */
    default void checkDelayedWrite(Operation operation) {}
}
