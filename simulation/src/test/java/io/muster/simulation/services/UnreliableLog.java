package io.muster.simulation.services;

import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.world.Daemon;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One process's way to the log, on which records are lost, land late, or land without an acknowledgement. */
record UnreliableLog(MemoryLog log, Deployment<?> service, Daemon caller) implements Log {
    /** How long after its sender gave up a record can still land: the producer's delivery timeout. */
    static final Duration LATEST_LANDING = Duration.ofSeconds(10);

    @Override
    public List<Integer> sendAll(List<OutgoingRecord> records) {
        World world = caller.world;
        if (world.now().isBefore(service.cutOffUntil)) {
            throw new LogUnavailableException("it cannot be reached");
        }
        List<Integer> safe = new ArrayList<>();
        Set<Partition> failed = new TreeSet<>();
        caller.mayCrash();
        for (int i = 0; i < records.size(); i++) {
            OutgoingRecord record = records.get(i);
            Partition partition = log.partitionOf(record);
            // Events have sequence numbers, and must survive any disorder. Other topics rely on the producer's order.
            boolean mayOvertake = partition.topic() == Topic.EVENTS;
            if (world.chance(world.weather.outages())) {
                if (failed.add(partition) || mayOvertake) {
                    mishandle(record, mayOvertake);
                }
            } else if (!failed.contains(partition)) {
                log.send(record);
                safe.add(i);
            } else if (mayOvertake) {
                log.send(record);
            }
        }
        caller.mayCrash();
        if (safe.isEmpty()) {
            throw new LogUnavailableException("no record was acknowledged");
        }
        return safe;
    }

    @Override
    public void send(OutgoingRecord record) {
        sendAll(List.of(record));
    }

    @Override
    public Partitions partitions(String topic) {
        return log.partitions(topic);
    }

    @Override
    public Map<Integer, Long> endOffsets(Topic topic, Duration timeout) {
        return log.endOffsets(topic, timeout);
    }

    @Override
    public Map<Integer, Long> startOffsets(Topic topic) {
        return log.startOffsets(topic);
    }

    @Override
    public Map<Integer, Long> offsetsAt(Topic topic, Instant time) {
        return log.offsetsAt(topic, time);
    }

    @Override
    public void deleteBefore(Topic topic, Map<Integer, Long> offsets) {
        caller.mayCrash();
        log.deleteBefore(topic, offsets);
        caller.mayCrash();
    }

    @Override
    public void read(Partition partition, long from, long to, Consumer<LogRecord> reader) {
        log.read(partition, from, to, reader);
    }

    @Override
    public void scan(Topic topic, Instant since, Consumer<LogRecord> reader) {
        log.scan(topic, since, reader);
    }

    private void mishandle(OutgoingRecord record, boolean mayBeLate) {
        World world = caller.world;
        switch (world.random.nextInt(mayBeLate ? 3 : 2)) {
            case 0 -> log.send(record);
            case 1 -> world.note(() -> "the log loses a record for " + record.topic());
            default -> world.time.after(world.upTo(LATEST_LANDING), () -> log.send(record));
        }
    }
}
