package io.muster.provisioning.cloud;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Outcome;
import java.util.function.Supplier;

/** A call that failed, with the cloud's own words and no secret. */
public final class CloudException extends RuntimeException {
    private final transient CloudError error;
    private final Outcome outcome;

    /** The {@code outcome} is what the call may have left in the cloud, which for a read is {@code NONE}. */
    public CloudException(CloudError error, Outcome outcome) {
        super(error.message());
        this.error = error;
        this.outcome = outcome;
    }

    /** A failure that Muster found before it sent anything. */
    public static CloudException of(Finding finding, Operation operation, String message) {
        return new CloudException(finding.error(operation, message), Outcome.NONE);
    }

    /** For {@code orElseThrow}, where the cloud lacks one of the optional abilities. */
    public static Supplier<CloudException> cannot(String what) {
        return () -> of(Finding.UNSUPPORTED, Operation.CONFIGURE, "This cloud cannot " + what + ".");
    }

    public static CloudException paused(String account, Operation operation) {
        return of(Finding.PAUSED, operation, "Account " + account + " is paused.");
    }

    public CloudError error() {
        return error;
    }

    public Outcome outcome() {
        return outcome;
    }
}
