package io.muster.provisioner.runtime;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Fact;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Machine;
import io.muster.messaging.Projection;
import io.muster.messaging.store.Database;
import io.muster.provisioner.steps.Surroundings;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Every attempt's token, and whether it is closed. */
@Singleton
class AttemptIndex implements Surroundings.TokenIndex {
    private final Database database;

    AttemptIndex(Database database) {
        this.database = database;
    }

    /** Needs a transaction. */
    void follow(List<Projection.Change> changes) {
        Map<String, Machine> opened = new HashMap<>();
        List<String> closed = new ArrayList<>();
        for (Projection.Change change : changes) {
            Fact fact =
                    change.counts() && change.event() != null ? change.event().fact() : null;
            if (fact instanceof Report.AttemptStarted started) {
                opened.put(started.token(), requireNonNull(change.after().machine()));
            } else if (fact instanceof Report.AttemptClosed ended) {
                closed.add(ended.token());
            }
        }
        if (!opened.isEmpty()) {
            database.update(
                    "insert into attempt (token, account, installation) select * from unnest(?, ?, ?) on conflict do nothing",
                    Database.column(opened.keySet()),
                    Database.column(opened.values(), Machine::account),
                    Database.column(opened.values(), machine -> machine.order().installation()));
        }
        if (!closed.isEmpty()) {
            database.update("update attempt set closed = true where token = any (?)", Database.column(closed));
        }
    }

    /** The installation's id, if it has ever tried to make anything in the account. Needs a transaction. */
    Optional<String> installationIn(String account) {
        return database
                .query(row -> row.getString(1), "select installation from attempt where account = ? limit 1", account)
                .stream()
                .findFirst();
    }

    @Override
    public Map<String, Boolean> closed(Set<String> tokens) {
        return database
                .call(() -> database.query(
                        row -> Map.entry(row.getString(1), row.getBoolean(2)),
                        "select token, closed from attempt where token = any (?)",
                        Database.column(tokens)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
