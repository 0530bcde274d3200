package io.muster.provisioner.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.DeleteReason;
import io.muster.core.event.Fact;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.text.Named;
import io.muster.messaging.Projection;
import io.muster.messaging.store.Database;
import io.muster.provisioner.steps.Surroundings;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Every attempt's token, and what a sweep may do about it once it is closed. */
@Singleton
class AttemptIndex implements Surroundings.TokenIndex {
    private final Database database;

    AttemptIndex(Database database) {
        this.database = database;
    }

    /** Needs a transaction. */
    void follow(List<Projection.Change> changes) {
        Map<String, Machine> opened = new HashMap<>();
        Map<String, ClosedAttempt> closed = new HashMap<>();
        for (Projection.Change change : changes) {
            Fact fact =
                    change.counts() && change.event() != null ? change.event().fact() : null;
            if (fact instanceof Report.AttemptStarted started) {
                opened.put(started.token(), requireNonNull(change.after().machine()));
            } else if (fact instanceof Report.AttemptClosed ended) {
                closed.put(
                        ended.token(),
                        ClosedAttempt.of(requireNonNull(change.before().machine())));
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
            database.update(
                    """
                    update attempt set closed = true, name = ended.name, uid = ended.uid, delete_reason = ended.reason
                    from unnest(?, ?, ?, ?) as ended (token, name, uid, reason) where attempt.token = ended.token""",
                    Database.column(closed.keySet()),
                    Database.column(closed.values(), ClosedAttempt::name),
                    Database.column(closed.values(), ClosedAttempt::uid),
                    Database.column(
                            closed.values(),
                            attempt -> attempt.reason() == null
                                    ? null
                                    : attempt.reason().id()));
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
    public Map<String, Optional<ClosedAttempt>> lookUp(Set<String> tokens) {
        return database
                .call(() -> database.query(
                        row -> Map.entry(
                                row.getString(1),
                                row.getBoolean(2) ? Optional.of(closed(row)) : Optional.<ClosedAttempt>empty()),
                        "select token, closed, name, uid, delete_reason from attempt where token = any (?)",
                        Database.column(tokens)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static ClosedAttempt closed(ResultSet row) throws SQLException {
        return new ClosedAttempt(
                row.getString(3),
                row.getString(4),
                Named.parse(DeleteReason.class, requireNonNullElse(row.getString(5), ""))
                        .orElse(null));
    }
}
