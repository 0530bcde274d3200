package io.muster.engine;

import io.muster.core.event.Event;
import io.muster.core.lifecycle.Journal;
import io.muster.engine.log.LoggedEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a service makes of the events. */
public interface Projection {
    /**
     * Runs in the transaction that folds them, and must not wait for anything slow. Changes are in the log's order. If it
     * throws for any other reason than an outage, the machine that makes it throw is frozen.
     */
    void apply(List<Change> changes);

    /**
     * One record's effect on its name's journal. Repeats have none, and are not passed on.
     *
     * @param event null if the name was frozen, refolded, purged or read from a snapshot, and so changed without one
     * @param replay whether this service dealt with it before its database was restored or rebuilt
     */
    record Change(Journal before, Journal after, @Nullable Event event, boolean replay) {
        /** Empty if the record changes nothing. */
        static Optional<Change> by(LoggedEvent logged, Journal before, boolean replay) {
            Journal after = logged.fold(before);
            return after.equals(before)
                    ? Optional.empty()
                    : Optional.of(new Change(before, after, after.frozen() == null ? logged.event() : null, replay));
        }

        /** Whether the name is gone, so that the service must drop all that it has on it. */
        public boolean purges() {
            return after.uid().isEmpty() && before.uid().isPresent();
        }

        /** False for an event that another writer's had overtaken. */
        public boolean counts() {
            return event == null || after.version() != before.version();
        }
    }
}
