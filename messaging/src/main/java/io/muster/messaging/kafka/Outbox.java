package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNull;

import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Instants;
import io.muster.core.text.Json;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.Journals;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Stores what a transaction has to say, so that it is published if and only if the transaction commits. */
@Singleton
public class Outbox {
    private final Database database;
    private final Journals journals;
    private final Relay relay;
    private final String service;

    record Headers(Map<String, String> values) {}

    Outbox(
            Database database,
            Journals journals,
            Relay relay,
            @ConfigProperty(name = "quarkus.application.name") String service) {
        this.database = database;
        this.journals = journals;
        this.relay = relay;
        this.service = service;
    }

    /** Saves journals that this transaction has locked, and posts the events that they have gained since. */
    public void write(Map<String, Journal> locked, Collection<Journal> written) {
        List<Journal> changed = new ArrayList<>();
        List<Letter> letters = new ArrayList<>();
        for (Journal journal : written) {
            int known = requireNonNull(locked.get(journal.name())).unread().size();
            if (journal.unread().size() > known) {
                changed.add(journal);
                journal.unread().stream().skip(known).map(Letter::of).forEachOrdered(letters::add);
            }
        }
        journals.save(changed);
        post(letters);
    }

    public void post(List<Letter> letters) {
        if (letters.isEmpty()) {
            return;
        }
        database.update(
                """
                insert into outbox (topic, key, value, headers)
                select topic, key, value, headers
                from unnest(?, ?, ?, ?) with ordinality as letter (topic, key, value, headers, position) order by position""",
                Database.column(letters, letter -> letter.topic().id()),
                Database.column(letters, Letter::key),
                Database.column(letters, letter -> letter.value() == null ? null : Json.write(letter.value())),
                Database.column(letters, letter -> Json.write(headers(letter))));
        database.afterCommit(relay::wake);
    }

    private Headers headers(Letter letter) {
        Map<String, String> headers = new HashMap<>(Map.of(
                "content-type",
                "application/json",
                "ce_specversion",
                "1.0",
                "ce_id",
                letter.id(),
                "ce_source",
                "/muster/" + service,
                "ce_type",
                "io.muster." + letter.type(),
                "ce_time",
                Instants.format(letter.time())));
        if (letter.key() != null) {
            headers.put("ce_subject", letter.key());
        }
        headers.putAll(letter.headers());
        return new Headers(headers);
    }
}
