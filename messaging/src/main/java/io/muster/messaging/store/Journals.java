package io.muster.messaging.store;

import io.muster.core.lifecycle.Journal;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** This service's fold of every name. All methods need a transaction. */
@Singleton
public class Journals {
    /** About 10,000 journals. */
    private static final int CHARACTERS_REMEMBERED = 12_000_000;

    private static final String SELECT = "select name, state from journal where name = any (?) order by name";

    private final Database database;
    private final JournalTexts texts = new JournalTexts(CHARACTERS_REMEMBERED);

    Journals(Database database) {
        this.database = database;
    }

    /**
     * Locks the names, known or not, until the transaction ends. Call it once a transaction: names are locked in their
     * order, which is what keeps two transactions from waiting for each other.
     */
    public Map<String, Journal> lock(Collection<String> names) {
        Set<String> sorted = new TreeSet<>(names);
        if (!sorted.isEmpty()) {
            database.update(
                    "insert into journal (name) select unnest(?) on conflict do nothing", Database.column(sorted));
        }
        return load(SELECT + " for update", sorted);
    }

    /** Those of the names that are known, as last committed, in the order of their names. */
    public Map<String, Journal> read(Collection<String> names) {
        return load(SELECT, names);
    }

    /** Stores journals that this transaction has locked. */
    public void save(Collection<Journal> journals) {
        if (!journals.isEmpty()) {
            database.update(
                    "insert into journal select * from unnest(?, ?) on conflict (name) do update set state = excluded.state",
                    Database.column(journals, Journal::name),
                    Database.column(journals, texts::write));
        }
    }

    private Map<String, Journal> load(String sql, Collection<String> names) {
        Map<String, Journal> journals = new LinkedHashMap<>();
        if (!names.isEmpty()) {
            database.query(this::journal, sql, Database.column(names))
                    .forEach(journal -> journals.put(journal.name(), journal));
        }
        return journals;
    }

    private Journal journal(ResultSet row) throws SQLException {
        String name = row.getString(1);
        String state = row.getString(2);
        return state == null ? Journal.empty(name) : texts.read(name, state);
    }
}
