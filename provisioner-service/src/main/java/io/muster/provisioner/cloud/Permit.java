package io.muster.provisioner.cloud;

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
}
