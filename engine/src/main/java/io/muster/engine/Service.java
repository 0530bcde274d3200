package io.muster.engine;

import io.muster.core.lifecycle.Marker;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.KeepHistory;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** All that makes one of the four services out of an {@link Engine}. */
public interface Service extends Projection {
    /** The topics that it reads besides {@code muster.events}. A reader that throws is given the same records again. */
    default Map<Topic, Consumer<List<LogRecord>>> readers() {
        return Map.of();
    }

    /** Told of a record in {@code muster.events} that is no event at all. Every service skips it, so one report is enough. */
    default void skipped(LogRecord record, String reason) {}

    /** Told what the events that were trimmed from the log said of the installation, in the transaction that folds. */
    default void inherit(Marker.Installation installation) {}

    /** Called now and then if history is not kept for ever, to remove what is older from its own tables. It makes its own transactions. */
    default void trim(KeepHistory keep) {}

    /** Starts its own loops. */
    void start();

    void stop();
}
