package io.muster.engine;

import io.muster.core.event.Event;
import io.muster.core.lifecycle.Journal;
import java.util.List;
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
     * @param event null if the machine was frozen or refolded, and so changed without one
     * @param replay whether this service dealt with it before its database was restored or rebuilt
     */
    record Change(Journal before, Journal after, @Nullable Event event, boolean replay) {
        /** False for an event that another writer's had overtaken. */
        public boolean counts() {
            return event == null || after.version() != before.version();
        }
    }
}
