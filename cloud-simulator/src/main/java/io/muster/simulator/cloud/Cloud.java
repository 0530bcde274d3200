package io.muster.simulator.cloud;

import io.muster.simulator.http.Request;
import io.muster.simulator.http.Router;
import java.time.Instant;
import java.util.Set;

/**
 * What differs from one simulated cloud to the next. {@link RunningCloud} calls it from one thread at a time, and
 * only after {@link #advanceTo} the moment of the call.
 */
public interface Cloud<L, A> {
    /** Creates what a new installation starts with. */
    void seed(Instant now);

    /** The names of all operations, as call counts and faults use them. */
    Set<String> operations();

    /** The operations whose work goes on after the reply, and so can fail late. */
    Set<String> builds();

    /** Every request has an operation, if only one that answers "not found". */
    Router.Match<Operation> route(Request request);

    /** Carries out what has fallen due, such as the end of a build. Nothing happens between calls. */
    void advanceTo(Instant now);

    L ledger();

    String perform(A act, Instant now);

    Account account();
}
