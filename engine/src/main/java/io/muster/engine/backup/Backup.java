package io.muster.engine.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.muster.core.backup.BackupFile;
import io.muster.core.backup.BackupHeader;
import io.muster.core.backup.BackupRecord;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.Beginning;
import io.muster.engine.retention.Snapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The log and the audit, as far as they reached at one moment. They are read only while it is written, a few records at a time. */
public final class Backup {

    private static final Duration ASKING_TIME = Duration.ofSeconds(4);

    private final Log log;
    private final Snapshots snapshots;
    private final @Nullable Beginning beginning;
    private final Map<Integer, Long> ends;
    private final long auditEnd;

    public Backup(Log log, Snapshots snapshots) {
        this.log = log;
        this.snapshots = snapshots;
        beginning = snapshots.beginning().orElse(null);
        ends = new TreeMap<>(log.endOffsets(Topic.EVENTS, ASKING_TIME));
        if (ends.size() < log.partitions(Topic.EVENTS.id()).count()) {
            throw new LogUnavailableException("a partition of " + Topic.EVENTS.id() + " has no leader");
        }
        auditEnd = requireNonNull(log.endOffsets(Topic.AUDIT, ASKING_TIME).get(0));
    }

    /** Those that only the trimmed events named. */
    public Stream<String> formerAccounts() {
        return Stream.ofNullable(beginning)
                .flatMap(trimmed -> Stream.ofNullable(trimmed.installation()))
                .flatMap(installation -> installation.accounts().stream());
    }

    /** If it throws, what it has written has no end, and no reader takes it. */
    public void writeTo(OutputStream out, BackupHeader header) throws IOException {
        BackupFile.Writer file = new BackupFile.Writer(out, header);
        log.readAll(
                new Partition(Topic.AUDIT, 0),
                log.startOffsets(Topic.AUDIT).getOrDefault(0, 0L),
                auditEnd,
                record -> file.add(copy(record, record.partition())));
        ends.forEach((number, end) -> {
            Partition partition = new Partition(Topic.EVENTS, number);
            snapshots.readWithEvents(beginning, partition, end, record -> file.add(copy(record, partition)));
        });
        // Without a beginning, a partition is read from wherever it starts by then.
        if (beginning == null && snapshots.beginning().isPresent()) {
            throw new LogUnavailableException(Topic.EVENTS.id() + " was trimmed while it was being read");
        }
        file.finish();
    }

    private static BackupRecord copy(LogRecord record, Partition into) {
        Map<String, String> headers = new TreeMap<>();
        record.headers().forEach(header -> headers.put(header.name(), record.header(header.name())));
        return new BackupRecord(
                into.topicId(),
                into.number(),
                record.at(),
                record.keyText(),
                new String(record.valueOrEmpty(), UTF_8),
                headers);
    }
}
