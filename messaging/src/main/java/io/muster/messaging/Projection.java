package io.muster.messaging;

import io.muster.core.event.Event;
import io.muster.core.lifecycle.Journal;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** What one service makes of the log. Each service has exactly one. */
public interface Projection {
    /** Runs in the batch's transaction, and must not wait for anything slow. Changes are in the log's order. */
    void apply(List<Change> changes);

    /** Told of a record that is no event at all. Every service skips it, so one report is enough. */
    default void skipped(ConsumerRecord<byte[], byte[]> record, String reason) {}

    /**
     * One record's effect on its name's journal. Repeats have none, and are not passed on.
     *
     * @param event null if it could not be read, which froze the machine
     * @param replay whether this service dealt with it before its database was restored or rebuilt
     */
    record Change(Journal before, Journal after, @Nullable Event event, boolean replay) {
        /** False for an event that another writer's had overtaken. */
        public boolean counts() {
            return after.version() != before.version();
        }
    }
}
