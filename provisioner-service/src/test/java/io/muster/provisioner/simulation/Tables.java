package io.muster.provisioner.simulation;

import io.muster.core.event.Event;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Journal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One service's schema. Its rows are immutable, so a copy is a backup. */
final class Tables {

    record Lease(String holder, long epoch, Instant expires) {}

    record Token(String account, Optional<ClosedAttempt> closed) {}

    final Map<String, Journal> journals = new TreeMap<>();
    final int[] offsets = new int[Log.PARTITIONS];
    final List<Event> outbox = new ArrayList<>();
    final Map<String, Lease> leases = new HashMap<>();
    final Map<String, Token> tokens = new HashMap<>();

    private final Map<String, Set<String>> dueByLane = new HashMap<>();

    Journal journal(String name) {
        return journals.getOrDefault(name, Journal.empty(name));
    }

    /** Saves a journal, and posts the events that it has gained. */
    void write(Journal written) {
        int known = journal(written.name()).unread().size();
        outbox.addAll(written.unread().subList(known, written.unread().size()));
        journals.put(written.name(), written);
    }

    Set<String> due(String lane) {
        return dueByLane.computeIfAbsent(lane, any -> new LinkedHashSet<>());
    }

    List<Journal> takeDue(String lane) {
        List<Journal> taken = due(lane).stream().map(this::journal).toList();
        due(lane).clear();
        return taken;
    }

    boolean hasReached(int[] ends) {
        for (int partition = 0; partition < ends.length; partition++) {
            if (offsets[partition] < ends[partition]) {
                return false;
            }
        }
        return true;
    }

    Tables copy() {
        Tables copy = new Tables();
        copy.journals.putAll(journals);
        System.arraycopy(offsets, 0, copy.offsets, 0, offsets.length);
        copy.outbox.addAll(outbox);
        copy.leases.putAll(leases);
        copy.tokens.putAll(tokens);
        dueByLane.forEach((lane, names) -> copy.due(lane).addAll(names));
        return copy;
    }
}
