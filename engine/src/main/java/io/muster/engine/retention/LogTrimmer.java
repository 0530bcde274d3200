package io.muster.engine.retention;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Marker;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.LoggedEvent;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces the oldest events by snapshots. It works from the log alone, so any replica may do it, and two at once do no harm. */
public record LogTrimmer(Log log, Snapshots snapshots, Supplier<String> ids, KeepHistory keep) {
    private static final System.Logger LOG = System.getLogger(LogTrimmer.class.getName());

    /** What a round has written is used only in the next, so that a reader of the former beginning has time to finish. */
    public void round(Instant now) {
        Snapshots.Index index = snapshots.index();
        Beginning latest = index.latest();
        if (latest != null && !latest.at().plus(keep.betweenRounds()).isAfter(now)) {
            log.deleteBefore(Topic.EVENTS, latest.offsets());
            log.deleteBefore(Topic.SNAPSHOTS, Map.of(0, index.firstNeeded()));
        }
        if (latest == null || !latest.at().plus(keep.betweenSnapshots()).isAfter(now)) {
            advance(latest, now);
        }
    }

    private void advance(@Nullable Beginning former, Instant now) {
        Map<Integer, Long> from = former != null ? former.offsets() : log.startOffsets(Topic.EVENTS);
        Map<Integer, Long> old = log.offsetsAt(Topic.EVENTS, keep.horizon(now));
        Map<Integer, Long> ends = log.endOffsets(Topic.EVENTS, Duration.ofSeconds(4));
        Map<Integer, Long> cuts = new TreeMap<>();
        for (int number = 0; number < log.partitions(Topic.EVENTS.id()).count(); number++) {
            if (!from.containsKey(number) || !old.containsKey(number) || !ends.containsKey(number)) {
                throw new LogUnavailableException("a partition of " + Topic.EVENTS.id() + " has no leader");
            }
            // The last record stays, since a service finds out that it has missed events only from the offset of a
            // later one.
            cuts.put(number, Math.max(from.get(number), Math.min(old.get(number), ends.get(number) - 1)));
        }
        if (cuts.equals(from)) {
            return;
        }
        String id = ids.get();
        snapshots.open(id, now, cuts);
        Marker.Installation installation = former == null ? null : former.installation();
        for (Map.Entry<Integer, Long> cut : cuts.entrySet()) {
            Partition partition = new Partition(Topic.EVENTS, cut.getKey());
            Folded folded = new Folded(
                    installation, purgedUids(partition, cut.getValue(), requireNonNull(ends.get(cut.getKey()))));
            snapshots.readWithEvents(former, partition, cut.getValue(), folded::read);
            Optional<Journal> unknown = folded.journals.values().stream()
                    .filter(Journal::needsRefold)
                    .findFirst();
            if (unknown.isPresent()) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "The log is not trimmed, since this release does not understand all old events of "
                                + unknown.get().name());
                return;
            }
            snapshots.write(id, partition.number(), folded.journals.values(), now);
            installation = folded.installation;
        }
        snapshots.close(id, installation);
    }

    /** These need no snapshot, though they had not been purged yet at the cut. */
    private Set<String> purgedUids(Partition partition, long from, long to) {
        Set<String> uids = new HashSet<>();
        log.readAll(partition, from, to, record -> {
            if (record.header("ce_type").endsWith(Marker.Purged.class.getSimpleName())
                    && LoggedEvent.of(record).marker() instanceof Marker.Purged purged) {
                uids.add(purged.uid());
            }
        });
        return uids;
    }

    private static final class Folded {
        final Map<String, Journal> journals = new TreeMap<>();
        Marker.@Nullable Installation installation;
        private final Set<String> purgedLater;

        Folded(Marker.@Nullable Installation installation, Set<String> purgedLater) {
            this.installation = installation;
            this.purgedLater = purgedLater;
        }

        void read(LogRecord record) {
            LoggedEvent event = LoggedEvent.of(record);
            if (event.marker() instanceof Marker.Installation restored) {
                Marker.Installation earlier = requireNonNullElse(installation, restored);
                installation = new Marker.Installation(
                        earlier.id(), earlier.accounts(), earlier.restored() || restored.restored());
                restored.accounts().forEach(account -> note(restored.id(), account));
                return;
            }
            Journal after = event.fold(journals.getOrDefault(event.name(), Journal.empty(event.name())));
            Machine machine = after.machine();
            if (machine != null) {
                note(machine.order().installation(), machine.account());
            }
            if (after.isEmpty()
                    || (after.endedAt().isPresent()
                            && purgedLater.contains(after.uid().orElseThrow()))) {
                journals.remove(after.name());
            } else {
                journals.put(after.name(), after);
            }
        }

        private void note(String id, String account) {
            Marker.Installation known = requireNonNullElse(installation, new Marker.Installation(id, Set.of(), false));
            if (!known.accounts().contains(account)) {
                installation = new Marker.Installation(
                        known.id(),
                        Stream.concat(known.accounts().stream(), Stream.of(account))
                                .collect(toSet()),
                        known.restored());
            }
        }
    }
}
