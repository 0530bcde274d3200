package io.muster.messaging.store;

import io.muster.core.lifecycle.Journal;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** This service's fold of every name. All methods need a transaction. */
@ApplicationScoped
public class Journals implements PanacheRepositoryBase<JournalRow, String> {
    /** PostgreSQL limits a statement's parameters. */
    private static final int CHUNK = 4096;

    private final Database database;

    Journals(Database database) {
        this.database = database;
    }

    /**
     * Locks the names, known or not, until the transaction ends. Call it once a transaction: names are locked in their
     * order, which is what keeps two transactions from waiting for each other.
     */
    public Map<String, Journal> lock(Collection<String> names) {
        List<String> sorted = List.copyOf(new TreeSet<>(names));
        if (!sorted.isEmpty()) {
            database.update(
                    "insert into journal (name) select unnest(?) on conflict do nothing", Database.column(sorted));
        }
        return load(sorted, LockModeType.PESSIMISTIC_WRITE);
    }

    /** Those of the names that are known, as last committed. */
    public Map<String, Journal> read(Collection<String> names) {
        return load(List.copyOf(new TreeSet<>(names)), LockModeType.NONE);
    }

    /** Stores a journal that this transaction has locked. */
    public void save(Journal journal) {
        findById(journal.name()).write(journal);
    }

    private Map<String, Journal> load(List<String> names, LockModeType lock) {
        Map<String, Journal> journals = new LinkedHashMap<>();
        for (int from = 0; from < names.size(); from += CHUNK) {
            List<String> chunk = names.subList(from, Math.min(names.size(), from + CHUNK));
            for (JournalRow row :
                    find("name in ?1", Sort.by("name"), chunk).withLock(lock).list()) {
                Journal journal = row.read();
                journals.put(journal.name(), journal);
            }
        }
        return journals;
    }
}
