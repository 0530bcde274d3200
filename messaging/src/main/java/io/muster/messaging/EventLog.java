package io.muster.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.muster.core.event.Event;
import io.muster.core.event.EventCodec;
import io.muster.core.lifecycle.Journal;
import io.muster.messaging.kafka.Inlet;
import io.muster.messaging.store.Journals;
import io.smallrye.common.annotation.Blocking;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jboss.logging.Logger;

/** Folds {@code muster.events} into this service's journals. */
@Singleton
public class EventLog {
    private static final Logger LOG = Logger.getLogger(EventLog.class);

    private final Inlet inlet;
    private final Journals journals;
    private final Projection projection;

    private record Entry(String name, EventCodec.Decoded decoded, ConsumerRecord<byte[], byte[]> record) {}

    EventLog(Inlet inlet, Journals journals, Projection projection) {
        this.inlet = inlet;
        this.journals = journals;
        this.projection = projection;
    }

    @Incoming("events")
    @Blocking
    CompletionStage<Void> read(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return inlet.inTransactions(batch, records -> fold(decode(records)));
    }

    private List<Entry> decode(List<ConsumerRecord<byte[], byte[]>> records) {
        List<Entry> entries = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            String key = record.key() == null ? null : new String(record.key(), UTF_8);
            EventCodec.Decoded decoded = EventCodec.decode(key, record.value());
            if (!(decoded instanceof EventCodec.Garbage garbage)) {
                entries.add(new Entry(requireNonNull(key), decoded, record));
            } else if (!inlet.isReplay(record)) {
                projection.skipped(record, garbage.reason());
            }
        }
        return entries;
    }

    private void fold(List<Entry> entries) {
        Map<String, Journal> locked =
                journals.lock(entries.stream().map(Entry::name).toList());
        Map<String, Journal> changed = new HashMap<>();
        List<Projection.Change> changes = new ArrayList<>();
        for (Entry entry : entries) {
            Journal before = requireNonNull(changed.getOrDefault(entry.name(), locked.get(entry.name())));
            Journal after = fold(before, entry);
            if (!after.equals(before)) {
                changed.put(entry.name(), after);
                Event event = after.frozen() == null && entry.decoded() instanceof EventCodec.Understood understood
                        ? understood.event()
                        : null;
                changes.add(new Projection.Change(before, after, event, inlet.isReplay(entry.record())));
            }
        }
        journals.save(changed.values());
        projection.apply(changes);
    }

    private static Journal fold(Journal journal, Entry entry) {
        long offset = entry.record().offset();
        if (!(entry.decoded() instanceof EventCodec.Understood understood)) {
            LOG.warnf("Machine %s is frozen: its event at offset %d cannot be read", entry.name(), offset);
            return journal.freeze(((EventCodec.Unreadable) entry.decoded()).reason(), offset);
        }
        try {
            return journal.read(understood.event(), offset);
        } catch (RuntimeException e) {
            // Failing the batch would stop every other machine of the partition for good.
            LOG.errorf(e, "Machine %s is frozen: its event at offset %d cannot be folded", entry.name(), offset);
            return journal.freeze(understood.event().type(), offset);
        }
    }
}
