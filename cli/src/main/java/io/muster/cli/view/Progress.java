package io.muster.cli.view;

import io.muster.cli.client.Sleeper;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import java.util.List;
import java.util.Optional;

/** Shows how a wait is going. */
public interface Progress {
    void show(String tally, List<PoolStatus> pools, List<MachineStatus> machines);

    default void show(String tally, List<MachineStatus> machines) {
        show(tally, List.of(), machines);
    }

    /** Tells of the server's going away, which the next {@link #show} ends. */
    void outage(String why);

    /** Makes way for the summary. */
    void end();

    /** Redrawn in place if there is a screen, or else in plain lines. */
    static Progress of(Optional<Screen> screen, Printer out, Sleeper time) {
        return screen.<Progress>map(found -> new LiveProgress(found, time))
                .orElseGet(() -> new PlainProgress(out, time));
    }
}
