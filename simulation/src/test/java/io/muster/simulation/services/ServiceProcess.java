package io.muster.simulation.services;

import io.muster.engine.Engine;
import io.muster.engine.Replica;
import io.muster.engine.Service;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.runtime.Exit;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.memory.MemoryStore;
import io.muster.simulation.world.Daemon;
import io.muster.simulation.world.VirtualScheduler;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One replica: the production engine and service, and in place of Kafka's consumers a reader for each topic. */
public final class ServiceProcess<S extends Service> extends Daemon {
    private static final int MOST_SKEW_MILLIS = 2000;

    private final Deployment<S> deployment;
    private final InstantSource clock;
    private final Map<Partition, Long> positions = new TreeMap<>();
    private final Set<Topic> reading = EnumSet.noneOf(Topic.class);
    private Engine engine;
    private S service;
    private Replica replica;

    ServiceProcess(String name, Deployment<S> deployment) {
        super(name, deployment.world);
        this.deployment = deployment;
        clock = InstantSource.offset(
                world.time, Duration.ofMillis(world.skewsClocks ? world.random.nextInt(MOST_SKEW_MILLIS) : 0));
    }

    public Engine engine() {
        return engine;
    }

    public S service() {
        return service;
    }

    /** The end of a SIGTERM. */
    public void stop(Duration downtime) {
        if (attempt(replica::stop) || isRunning()) {
            kill(downtime);
        }
    }

    @Override
    protected void boot() {
        positions.clear();
        reading.clear();
        engine = Engine.of(
                new Engine.Settings(deployment.name, false, world.keepHistory),
                new MemoryStore(deployment.database, world.time, this::mayCrashOrLoseDatabase),
                new UnreliableLog(deployment.log, deployment, this),
                new VirtualScheduler(this),
                clock,
                () -> world.newId("id"),
                new Exit(() -> {
                    throw new AssertionError(name + " has exited");
                }));
        service = deployment.services.apply(this);
        replica = new Replica(engine, service, this::commit);
        replica.start();
    }

    /** The group notices a newcomer at once, and that a member has gone only when its session times out. */
    @Override
    protected void runningChanged() {
        world.time.after(isRunning() ? world.latency() : Duration.ofSeconds(10), deployment::rebalance);
    }

    List<Partition> subscriptions() {
        return replica.topics().stream()
                .flatMap(topic -> MemoryLog.partitionsOf(topic).stream())
                .toList();
    }

    /** Until this has run, the process goes on reading partitions that are another's by now. */
    void followRebalance() {
        for (Partition partition : subscriptions()) {
            if (!equals(deployment.owners.get(partition))) {
                positions.remove(partition);
                engine.positions().revoke(partition);
            } else if (!positions.containsKey(partition)) {
                positions.putAll(replica.assign(
                        partition.topic(), Map.of(partition, deployment.committed.getOrDefault(partition, 0L))));
                readSoon(partition.topic());
            }
        }
    }

    void readSoon(Topic topic) {
        if (!unread(topic).isEmpty() && reading.add(topic)) {
            after(world.latency().plus(deployment.lag), () -> read(topic));
        }
    }

    private void read(Topic topic) {
        List<Partition> unread = unread(topic);
        if (!unread.isEmpty()) {
            Partition partition = world.pick(unread);
            List<LogRecord> records = deployment.log.records(partition);
            int from = (int) Math.max(positions.get(partition), deployment.log.start(partition));
            int to = world.chance(0.7) ? records.size() : world.random.nextInt(from, records.size()) + 1;
            replica.read(List.copyOf(records.subList(from, to)));
            positions.put(partition, (long) to);
        }
        reading.remove(topic);
        readSoon(topic);
    }

    private List<Partition> unread(Topic topic) {
        List<Partition> unread = new ArrayList<>();
        positions.forEach((partition, position) -> {
            if (partition.topic() == topic
                    && position < deployment.log.records(partition).size()
                    && deployment.log.hasLeader(partition)) {
                unread.add(partition);
            }
        });
        return unread;
    }

    private void commit(Map<Partition, Long> reached) {
        reached.forEach((partition, offset) -> {
            if (equals(deployment.owners.get(partition)) && engine.positions().mayCommit(partition, offset)) {
                deployment.committed.put(partition, offset);
                engine.positions().committed(partition, offset);
            }
        });
    }
}
