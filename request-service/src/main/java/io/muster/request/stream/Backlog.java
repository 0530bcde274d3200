package io.muster.request.stream;

import io.muster.core.access.Rights;
import io.muster.core.api.Facets;
import io.muster.core.api.MachineFilter;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The latest changes. All streams read this one copy, so a slow client holds only its place in it. */
final class Backlog {
    private final long capacityBytes;
    private final NavigableMap<Long, Change> changes = new TreeMap<>();
    private long bytes;
    private long end;

    /** One status, as a server-sent event. {@code before} is the machine as it was until then. */
    record Change(Facets before, Facets after, String event) {
        /** A change that takes a machine out of the filter is sent too, or the client would go on showing it. */
        boolean concerns(MachineFilter filter, Rights rights) {
            return rights.seesFleet(after.fleet())
                    && (filter.matches(after) || (filter.matches(before) && rights.seesFleet(before.fleet())));
        }
    }

    Backlog(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    /** The place of the next change. */
    synchronized long end() {
        return end;
    }

    synchronized void add(Change change) {
        changes.put(end++, change);
        bytes += change.event().length();
        while (bytes > capacityBytes && changes.size() > 1) {
            bytes -= changes.pollFirstEntry().getValue().event().length();
        }
    }

    /** Called when no stream is open. */
    synchronized void clear() {
        changes.clear();
        bytes = 0;
    }

    /** Up to {@code limit} changes from {@code place} on, or empty if the first of them has been dropped. */
    synchronized Optional<List<Change>> from(long place, int limit) {
        return place < end - changes.size()
                ? Optional.empty()
                : Optional.of(List.copyOf(changes.subMap(place, place + limit).values()));
    }
}
