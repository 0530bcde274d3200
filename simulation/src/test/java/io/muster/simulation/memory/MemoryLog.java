package io.muster.simulation.memory;

import static java.util.stream.Collectors.toMap;

import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The topics, in memory. It never fails; {@code UnreliableLog} adds that. */
public final class MemoryLog implements Log {
    private static final int EVENT_PARTITIONS = 2;

    private final InstantSource clock;
    private final Map<Partition, List<LogRecord>> records = new TreeMap<>();
    private final Map<Partition, Long> starts = new TreeMap<>();
    private final List<Consumer<LogRecord>> listeners = new ArrayList<>();

    /** The partitions of {@code muster.events} that can be neither read nor written. */
    public final Set<Integer> leaderless = new TreeSet<>();

    private record View(int count, Set<Integer> leaderless) implements Partitions {
        @Override
        public int of(byte[] key) {
            return Math.floorMod(Arrays.hashCode(key), count);
        }
    }

    public MemoryLog(InstantSource clock) {
        this.clock = clock;
    }

    public static List<Partition> partitionsOf(Topic topic) {
        return IntStream.range(0, topic == Topic.EVENTS ? EVENT_PARTITIONS : 1)
                .mapToObj(number -> new Partition(topic, number))
                .toList();
    }

    public void onAppend(Consumer<LogRecord> listener) {
        listeners.add(listener);
    }

    /** The offset below which its records count as deleted. */
    public long start(Partition partition) {
        return starts.getOrDefault(partition, 0L);
    }

    /** By their offsets, the deleted ones too. */
    public List<LogRecord> records(Partition partition) {
        return records.computeIfAbsent(partition, any -> new ArrayList<>());
    }

    public boolean hasLeader(Partition partition) {
        return partition.topic() != Topic.EVENTS || !leaderless.contains(partition.number());
    }

    public Partition partitionOf(OutgoingRecord record) {
        return new Partition(
                Topic.withId(record.topic()).orElseThrow(),
                partitions(record.topic()).of(record.key()));
    }

    @Override
    public Partitions partitions(String topic) {
        return topic.equals(Topic.EVENTS.id())
                ? new View(EVENT_PARTITIONS, Set.copyOf(leaderless))
                : new View(1, Set.of());
    }

    @Override
    public Map<Integer, Long> endOffsets(Topic topic, Duration timeout) {
        return partitionsOf(topic).stream().filter(this::hasLeader).collect(toMap(Partition::number, partition ->
                (long) records(partition).size()));
    }

    @Override
    public Map<Integer, Long> startOffsets(Topic topic) {
        return partitionsOf(topic).stream().filter(this::hasLeader).collect(toMap(Partition::number, this::start));
    }

    @Override
    public Map<Integer, Long> offsetsAt(Topic topic, Instant time) {
        return partitionsOf(topic).stream()
                .filter(this::hasLeader)
                .collect(toMap(
                        Partition::number,
                        partition -> records(partition).stream()
                                .skip(start(partition))
                                .filter(record -> !record.at().isBefore(time))
                                .map(LogRecord::offset)
                                .findFirst()
                                .orElse((long) records(partition).size())));
    }

    @Override
    public void deleteBefore(Topic topic, Map<Integer, Long> offsets) {
        offsets.forEach((number, offset) -> starts.merge(new Partition(topic, number), offset, Math::max));
    }

    @Override
    public void send(OutgoingRecord sent) {
        if (sent.value() != null
                && sent.value().length
                        > Topic.withId(sent.topic()).orElseThrow().mostBytes()) {
            throw new TooLargeException(null);
        }
        Partition partition = partitionOf(sent);
        LogRecord record = new LogRecord(
                partition, records(partition).size(), clock.instant(), sent.key(), sent.value(), sent.headers());
        records(partition).add(record);
        listeners.forEach(listener -> listener.accept(record));
    }

    @Override
    public List<Integer> sendAll(List<OutgoingRecord> sent) {
        sent.forEach(this::send);
        return IntStream.range(0, sent.size()).boxed().toList();
    }

    @Override
    public void read(Partition partition, long from, long to, Consumer<LogRecord> reader) {
        // Like Kafka's consumer, it gives nothing and no error for an offset that has been deleted.
        if (from >= start(partition)) {
            List.copyOf(records(partition).subList((int) from, (int) to)).forEach(reader);
        }
    }

    @Override
    public void scan(Topic topic, Instant since, Consumer<LogRecord> reader) {
        partitionsOf(topic)
                .forEach(partition -> records(partition).stream()
                        .filter(record -> !record.at().isBefore(since))
                        .forEachOrdered(reader));
    }
}
