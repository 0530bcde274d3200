package io.muster.simulator.control;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import java.util.List;
import java.util.Map;

/**
 * The controls of one simulated cloud, the same in this process and over HTTP. Bad input is an
 * {@link IllegalArgumentException} that names the cause, and changes nothing.
 *
 * @param <L> the cloud's ledger
 * @param <A> what its operator can do
 */
public interface CloudControl<L, A> {
    /** What exists in the cloud now. */
    L ledger();

    /** How often each operation has been called since the simulator started, refused and faulted calls included. */
    Map<String, Long> calls();

    default long calls(String operation) {
        return calls().getOrDefault(operation, 0L);
    }

    /** The last 50,000 calls, in the order in which they ended. */
    List<LoggedCall> log();

    /** Every setting's value, by name. */
    ObjectNode settings();

    /** Changes the named settings and leaves the others. */
    void configure(ObjectNode changes);

    default <T> T get(Setting<T> setting) {
        return setting.read(settings().path(setting.name()));
    }

    default <T> void set(Setting<T> setting, T value) {
        configure(Json.object(setting.name(), value));
    }

    /** Does something behind the client's back. Returns the id of what was made or changed, if that is one thing. */
    String perform(A act);

    void inject(Fault fault);

    /** The faults that are not used up, with what is left of their counts. */
    List<Fault> faults();

    void clearFaults();
}
