package io.muster.engine.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.muster.core.api.Pause;
import io.muster.core.backup.BackupFile;
import io.muster.core.backup.BackupHeader;
import io.muster.core.backup.BackupRecord;
import io.muster.core.event.Event;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Marker;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LoggedEvent;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxMessage;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The records that make an empty log into a backup's. It holds one partition's machines in memory, and no events. */
public final class Restore {

    /** On the first record: how many the restored {@code muster.events} has. */
    private static final String TOTAL = "muster-restored-records";

    private final Source source;
    private final Instant now;
    private final BackupHeader header;
    private final Set<String> accounts = new TreeSet<>();
    private final List<Event> movedDeadlines = new ArrayList<>();
    private final Map<String, Journal> journals = new TreeMap<>();
    private int partition;
    private long events;

    public interface Source {
        InputStream open() throws IOException;
    }

    /** Reads the whole backup, so that a damaged one is refused before anything is written. */
    public Restore(Source source, Instant now) throws IOException {
        this.source = source;
        this.now = now;
        header = BackupFile.read(source.open(), this::fold).header();
        endPartition();
        accounts.addAll(header.accounts());
    }

    public BackupHeader header() {
        return header;
    }

    /** Those that are paused. */
    public Set<String> accounts() {
        return accounts;
    }

    /** {@code target} must have taken all of one topic's records before it sends any of the next topic's. */
    public void writeTo(Consumer<BackupRecord> target) throws IOException {
        String installation = header.installation();
        if (installation != null) {
            String key = Marker.INSTALLATION_KEY;
            Marker marker = new Marker.Installation(installation, accounts, true);
            target.accept(
                    record(new OutboxMessage(Topic.EVENTS, key, marker.envelope(key, now), "Installation", key, now)
                            .withHeader(TOTAL, String.valueOf(1 + events + movedDeadlines.size()))));
        }
        for (String account : accounts) {
            Pause pause = new Pause(account, true, Deadlines.RESTORE.actor());
            target.accept(record(new OutboxMessage(Topic.PAUSES, account, pause, "Pause", account + "/" + now, now)));
        }
        BackupFile.read(source.open(), record -> {
            if (record.topic().equals(Topic.EVENTS.id())) {
                target.accept(record.withoutRequestOffset());
            } else if (record.topic().equals(Topic.AUDIT.id())) {
                target.accept(record);
            }
        });
        movedDeadlines.forEach(event -> target.accept(record(OutboxMessage.of(event))));
    }

    /** Whether a restore has begun to write this log, and has not ended. False too while a partition has no leader. */
    public static boolean isUnfinished(Log log) {
        Log.Partitions partitions = log.partitions(Topic.EVENTS.id());
        int first = partitions.of(Marker.INSTALLATION_KEY.getBytes(UTF_8));
        Map<Integer, Long> ends = log.endOffsets(Topic.EVENTS, Duration.ofSeconds(4));
        if (ends.size() < partitions.count()
                || ends.getOrDefault(first, 0L) == 0
                || log.startOffsets(Topic.EVENTS).getOrDefault(first, 0L) > 0) {
            return false;
        }
        long written = ends.values().stream().mapToLong(Long::longValue).sum();
        List<String> totals = new ArrayList<>();
        log.read(new Partition(Topic.EVENTS, first), 0, 1, record -> totals.add(record.header(TOTAL)));
        return totals.stream().anyMatch(total -> total.matches("[0-9]{1,18}") && Long.parseLong(total) > written);
    }

    private void fold(BackupRecord record) {
        if (!record.topic().equals(Topic.EVENTS.id())) {
            return;
        }
        if (record.partition() != partition) {
            endPartition();
            partition = record.partition();
        }
        LoggedEvent event = LoggedEvent.of(new LogRecord(
                new Partition(Topic.EVENTS, partition),
                events++,
                record.at(),
                record.key().getBytes(UTF_8),
                record.value().getBytes(UTF_8),
                List.of()));
        journals.put(event.name(), event.fold(journals.getOrDefault(event.name(), Journal.empty(event.name()))));
    }

    private void endPartition() {
        for (Journal journal : journals.values()) {
            Machine machine = journal.machine();
            if (machine != null) {
                accounts.add(machine.account());
                accounts.add(machine.latestOrder().spec().account());
            }
            movedDeadlines.addAll(Deadlines.moved(journal, now));
        }
        journals.clear();
    }

    private static BackupRecord record(OutboxMessage message) {
        return new BackupRecord(
                message.topic().id(),
                0,
                message.time(),
                requireNonNull(message.key()),
                Json.write(requireNonNull(message.value())),
                message.headersFrom("request-service"));
    }
}
