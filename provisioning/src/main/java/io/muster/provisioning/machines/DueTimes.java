package io.muster.provisioning.machines;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** When each machine is next to be looked at. */
public final class DueTimes {
    private record Entry(Instant at, TrackedMachine machine) {}

    private final NavigableSet<Entry> entries = new TreeSet<>(Comparator.comparing(Entry::at)
            .thenComparing(entry -> entry.machine().name()));
    private final Map<String, Entry> byName = new HashMap<>();

    /** The earlier of two times wins, since looking too soon costs nothing. */
    public void add(TrackedMachine machine, Instant at) {
        Entry present = byName.get(machine.name());
        if (present == null || at.isBefore(present.at())) {
            remove(machine);
            Entry entry = new Entry(at, machine);
            entries.add(entry);
            byName.put(machine.name(), entry);
        }
    }

    public void remove(TrackedMachine machine) {
        Entry entry = byName.remove(machine.name());
        if (entry != null) {
            entries.remove(entry);
        }
    }

    public @Nullable TrackedMachine takeDue(Instant now) {
        if (entries.isEmpty() || entries.first().at().isAfter(now)) {
            return null;
        }
        TrackedMachine machine = entries.first().machine();
        remove(machine);
        return machine;
    }

    public Instant next() {
        return entries.isEmpty() ? Instant.MAX : entries.first().at();
    }
}
