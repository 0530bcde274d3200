package io.muster.engine;

import static java.util.Objects.requireNonNull;

import io.muster.core.text.Durations;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.OffsetCommitter;
import io.muster.engine.retention.KeepHistory;
import io.muster.engine.runtime.Loop;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One running copy of a service. Its driver, Kafka's consumer or the simulation's, assigns it partitions and feeds it their records. */
public final class Replica {
    private final Engine engine;
    private final Service service;
    private final Refolder refolder;
    private final Optional<Loop> trimming;
    private final OffsetCommitter committer;
    private final Map<Topic, Consumer<List<LogRecord>>> readers = new EnumMap<>(Topic.class);

    /** {@code commit} is as {@link OffsetCommitter} needs it. */
    public Replica(Engine engine, Service service, Consumer<Map<Partition, Long>> commit) {
        this.engine = engine;
        this.service = service;
        refolder = new Refolder(engine, service);
        committer = new OffsetCommitter(engine.scheduler(), engine.positions(), engine.relay(), commit);
        readers.put(Topic.EVENTS, new EventFolder(engine, service, refolder::met)::read);
        readers.putAll(service.readers());
        trimming = Optional.ofNullable(engine.keepHistory())
                .map(keep -> engine.scheduler().loop("trimming", () -> trim(keep)));
    }

    public Set<Topic> topics() {
        return readers.keySet();
    }

    public void start() {
        engine.relay().start();
        committer.start();
        refolder.start();
        service.start();
        trimming.ifPresent(Loop::start);
    }

    /** The relay stops last, so that what the others have stored is published. */
    public void stop() {
        trimming.ifPresent(Loop::stop);
        service.stop();
        refolder.stop();
        committer.stop();
        engine.relay().stop();
    }

    /** Takes on partitions of one topic, given their committed offsets, and says where to start reading each. */
    public Map<Partition, Long> assign(Topic topic, Map<Partition, Long> committed) {
        Map<Integer, Long> unused = engine.progress().requireMatchingLog(topic);
        Map<Partition, Long> starts = new TreeMap<>();
        committed.forEach(
                (partition, offset) -> starts.put(partition, engine.positions().assign(partition, offset)));
        if (topic == Topic.EVENTS) {
            // The replica that had them may have been of an older release.
            refolder.searchSoon();
        }
        return starts;
    }

    /** The records are of one topic, and each partition's are in their order. If it throws, give it the same ones again. */
    public void read(List<LogRecord> records) {
        requireNonNull(readers.get(records.get(0).partition().topic())).accept(records);
    }

    /** One replica is enough, so it is left to the one that has the first partition. */
    private Duration trim(KeepHistory keep) {
        if (!engine.positions().isAssigned(new Partition(Topic.EVENTS, 0))
                || !engine.progress().hasCaughtUp(Topic.EVENTS)) {
            return Durations.shorter(keep.betweenRounds(), Duration.ofSeconds(10));
        }
        service.trim(keep);
        engine.store().run(engine.store().journals()::removeUnused);
        return keep.betweenRounds();
    }
}
