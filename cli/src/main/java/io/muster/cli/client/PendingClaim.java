package io.muster.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import java.util.function.Supplier;

/**
 * One claim, however often it is sent. Every try has the same idempotency key. A refusal does not use the key up, and after a
 * success the server only repeats its answer, so a lost reply never costs a second machine.
 */
public final class PendingClaim {
    private final Calls calls;
    private final Supplier<JsonNode> call;
    private boolean hasConnected;
    private boolean inDoubt;

    PendingClaim(Calls calls, Supplier<JsonNode> call) {
        this.calls = calls;
        this.call = call;
    }

    /** The machine's status. */
    public ServerReply<MachineStatus> send() {
        JsonNode status = calls.retry().writeCumulative(this::sendOnce);
        if (!status.path("name").isTextual()) {
            throw calls.http().notMuster("its answer names no machine");
        }
        return new ServerReply<>(status, MachineStatus.class);
    }

    /** Whether any try has got as far as the server. */
    public boolean hasConnected() {
        return hasConnected;
    }

    /** Whether a try may have got a machine, and no later answer has said otherwise. */
    public boolean isInDoubt() {
        return inDoubt;
    }

    private JsonNode sendOnce() {
        try {
            return call.get();
        } catch (ProblemException refusal) {
            hasConnected = true;
            inDoubt &= !Problem.Kind.NONE_AVAILABLE.is(refusal.problem());
            throw refusal;
        } catch (UnavailableException outage) {
            hasConnected |= outage.reach() != UnavailableException.Reach.NO_CONNECTION;
            inDoubt |= outage.reach() == UnavailableException.Reach.UNKNOWN;
            throw outage;
        }
    }
}
