package io.muster.messaging.store;

import io.muster.core.lifecycle.Journal;
import io.muster.engine.store.Journals;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Each journal is a row of JSON. */
final class PostgresJournals implements Journals {
    /** About 10,000 journals. */
    private static final int BYTES_REMEMBERED = 12_000_000;

    private static final String SELECT = "select name, state from journal where name = any (?) order by name";

    private final Database database;
    private final JournalTexts texts = new JournalTexts(BYTES_REMEMBERED);

    PostgresJournals(Database database) {
        this.database = database;
    }

    @Override
    public Map<String, Journal> lock(Collection<String> names) {
        Map<String, Journal> locked = new TreeMap<>();
        Set<String> missing = new TreeSet<>(names);
        List<String> mayLackARow =
                missing.stream().filter(name -> !texts.remembers(name)).toList();
        // A row that seems to exist may have been purged. The next round inserts it, and nobody else can remove that.
        while (!missing.isEmpty()) {
            insertUnused(mayLackARow);
            locked.putAll(load(SELECT + " for update", missing));
            missing.removeIf(locked::containsKey);
            mayLackARow = List.copyOf(missing);
        }
        // This replica will skip its events, so it is marked as frozen for a newer replica to refold.
        locked.values().stream()
                .filter(JournalTexts::isUnreadable)
                .forEach(journal -> database.update(
                        "update journal set state = jsonb_set(state::jsonb, '{frozen}', to_jsonb(?::text))::text where name = ?",
                        JournalTexts.UNREADABLE,
                        journal.name()));
        return locked;
    }

    @Override
    public Map<String, Journal> read(Collection<String> names) {
        return load(SELECT, names);
    }

    @Override
    public void save(Collection<Journal> journals) {
        List<Journal> readable = journals.stream()
                .filter(journal -> !JournalTexts.isUnreadable(journal) && !journal.isEmpty())
                .toList();
        List<Journal> purged = journals.stream().filter(Journal::isEmpty).toList();
        if (!purged.isEmpty()) {
            database.update("delete from journal where name = any (?)", Database.column(purged, Journal::name));
            purged.forEach(journal -> texts.forget(journal.name()));
        }
        if (!readable.isEmpty()) {
            database.update(
                    """
                    insert into journal select name, convert_from(state, 'UTF8') from unnest(?, ?) as fresh (name, state)
                    on conflict (name) do update set state = excluded.state""",
                    Database.column(readable, Journal::name),
                    readable.stream().map(texts::write).toArray(byte[][]::new));
        }
    }

    @Override
    public List<String> needingRefold() {
        return database.query(row -> row.getString(1), """
                select name from journal
                where may_need_refold and (state::json ->> 'frozen' is not null or state::json ->> 'incomplete' = 'true')
                order by name""");
    }

    @Override
    public List<String> namesAfter(String name, int limit) {
        return database.query(
                row -> row.getString(1), "select name from journal where name > ? order by name limit ?", name, limit);
    }

    @Override
    public void removeUnused() {
        database.update(
                "delete from journal where name = any (array(select name from journal where state is null for update skip locked))");
    }

    /** Only a row can be locked, so a new name gets one without a state. */
    private void insertUnused(List<String> names) {
        if (!names.isEmpty()) {
            database.update(
                    "insert into journal (name) select unnest(?) on conflict do nothing", Database.column(names));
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
        byte[] state = row.getBytes(2);
        return state == null ? Journal.empty(name) : texts.read(name, state);
    }
}
