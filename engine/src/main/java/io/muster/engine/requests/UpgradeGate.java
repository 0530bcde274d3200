package io.muster.engine.requests;

import io.muster.core.api.Problem;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Says whether release 0.1.0 may still be running, on any service of this installation. */
public interface UpgradeGate {
    UpgradeGate OPEN = Optional::empty;

    /** Empty once it has gone for good. */
    Optional<Wait> waitsFor();

    /**
     * What the upgrade waits for.
     *
     * @param why a clause, such as "status-service still has a replica of 0.1.0"
     * @param isBrief whether it may only be that the services have just started
     */
    record Wait(String why, boolean isBrief) {}

    /** Refuses a request that uses any of the features, which it works out only if it must. */
    default void admit(Supplier<Stream<String>> features) {
        waitsFor()
                .ifPresent(wait -> features.get().findFirst().ifPresent(feature -> {
                    throw (wait.isBrief() ? Problem.Kind.UNAVAILABLE : Problem.Kind.CONFLICT)
                            .exception("The request uses " + feature
                                    + ", which must wait until the upgrade from 0.1.0 has ended: " + wait.why()
                                    + ". Nothing was changed.");
                }));
    }
}
