package io.muster.engine.outbox;

import static java.util.Objects.requireNonNull;

import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.engine.store.OutboxTable;
import io.muster.engine.store.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Stores what a transaction has to say, so that it is published if and only if the transaction commits. */
public record Outbox(String service, Store store, OutboxRelay relay) {
    /** Saves journals that this transaction has locked, and posts the events that they have gained since. */
    public void write(Map<String, Journal> locked, Collection<Journal> written) {
        List<Journal> changed = new ArrayList<>();
        List<OutboxMessage> messages = new ArrayList<>();
        for (Journal journal : written) {
            int known = requireNonNull(locked.get(journal.name())).unread().size();
            // Where the stored journal could not be read, the next sequence number is not known either.
            boolean isBlank = journal.frozen() != null && journal.machine() == null;
            if (journal.unread().size() > known && !isBlank) {
                changed.add(journal);
                journal.unread().stream().skip(known).map(OutboxMessage::of).forEachOrdered(messages::add);
            }
        }
        store.journals().save(changed);
        post(messages);
    }

    public void post(List<OutboxMessage> messages) {
        if (!messages.isEmpty()) {
            store.outbox().add(messages.stream().map(this::entry).toList());
            store.afterCommit(relay::committed);
        }
    }

    private OutboxTable.Entry entry(OutboxMessage message) {
        return new OutboxTable.Entry(
                message.topic().id(),
                message.key(),
                message.value() == null ? null : Json.write(message.value()),
                message.headersFrom(service));
    }
}
