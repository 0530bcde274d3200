package io.muster.provisioner.runtime;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioner.cloud.CloudException;
import io.muster.provisioner.cloud.Permit;
import java.time.Duration;

/** This replica's hold on one account. It is timed from before it was asked for, so it ends here before it does in the database. */
final class Lease implements Permit {
    static final Duration LENGTH = Permit.CALL_TIMEOUT.plusSeconds(10);

    final String account;
    final long epoch;

    private volatile long endNanos;
    private volatile boolean ended;

    Lease(String account, long epoch, long askedAtNanos) {
        this.account = account;
        this.epoch = epoch;
        renewed(askedAtNanos);
    }

    void renewed(long askedAtNanos) {
        endNanos = askedAtNanos + LENGTH.toNanos();
    }

    /** Permits no further call, even if it is renewed. */
    void end() {
        ended = true;
    }

    boolean coversCall() {
        return !ended && endNanos - System.nanoTime() > Permit.CALL_TIMEOUT.toNanos();
    }

    @Override
    public void check(Operation operation) {
        if (!coversCall()) {
            throw CloudException.of(
                    Finding.INTERRUPTED,
                    operation,
                    "The provisioner's lease on the account was running out, so it did not make the call.");
        }
    }
}
