package io.muster.engine.store;

import io.muster.core.lifecycle.Journal;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** This service's fold of every name. */
public interface Journals {
    /**
     * Locks the names, known or not, until the transaction ends. Call it once a transaction: names are locked in their
     * order, which is what keeps two transactions from waiting for each other.
     */
    Map<String, Journal> lock(Collection<String> names);

    /** Those of the names that are known, in the order of their names. */
    Map<String, Journal> read(Collection<String> names);

    /** Stores journals that this transaction has locked. One that {@link Journal#isEmpty is empty} is removed. */
    void save(Collection<Journal> journals);

    /** The names of all journals that {@link Journal#needsRefold need a refold}, in order. */
    List<String> needingRefold();

    /** The first names after this one, in order. */
    List<String> namesAfter(String name, int limit);

    /** Removes what {@link #lock} has left of names that never got a journal. */
    void removeUnused();
}
