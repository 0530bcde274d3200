package io.muster.simulation.services;

import io.muster.core.event.Event;
import io.muster.core.json.Json;
import io.muster.engine.Service;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.simulation.memory.MemoryDatabase;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.world.Daemon;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One service: its database, the replicas that share it, and their consumer groups. */
public final class Deployment<S extends Service> {
    public final String name;
    public final MemoryDatabase database;
    public final List<ServiceProcess<S>> replicas;

    /** What each fetch takes on top of the usual. */
    public Duration lag = Duration.ZERO;

    /** Until then the log takes none of its records. */
    public Instant cutOffUntil = Instant.MIN;

    final World world;
    final MemoryLog log;
    final Function<ServiceProcess<S>, S> services;
    final Map<Partition, ServiceProcess<S>> owners = new TreeMap<>();
    final Map<Partition, Long> committed = new TreeMap<>();

    Deployment(
            String name,
            World world,
            MemoryLog log,
            MemoryDatabase database,
            int count,
            Function<ServiceProcess<S>, S> services) {
        this.name = name;
        this.world = world;
        this.log = log;
        this.database = database;
        this.services = services;
        replicas = IntStream.rangeClosed(1, count)
                .mapToObj(number -> new ServiceProcess<>(name + "-" + number, this))
                .toList();
        replicas.forEach(each -> each.kill(world.latency()));
        log.onAppend(record -> readSoon(record.partition().topic()));
    }

    /** As the manual says: stop the service, put a backup or nothing in the database's place, and start it. */
    public void restore(boolean fromNothing) {
        world.note(() -> name + "'s database is " + (fromNothing ? "dropped" : "restored"));
        replicas.forEach(
                each -> each.kill(UnreliableLog.LATEST_LANDING.plusSeconds(1).plus(world.upToSeconds(20))));
        database.restore(fromNothing);
    }

    public List<Event> unpublishedEvents() {
        return database.unpublished().stream()
                .filter(entry -> entry.topic().equals(Topic.EVENTS.id()))
                .map(entry -> Json.read(entry.value(), Event.class))
                .toList();
    }

    public Stream<S> running() {
        return replicas.stream().filter(Daemon::isRunning).map(ServiceProcess::service);
    }

    /** Whether every replica runs, has published all, and has read all. */
    boolean isInStep() {
        return database.unpublished().isEmpty()
                && replicas.stream().allMatch(Daemon::isRunning)
                && !owners.isEmpty()
                && owners.keySet().stream()
                        .allMatch(partition -> database.offset(partition)
                                == log.records(partition).size());
    }

    void readSoon(Topic topic) {
        replicas.forEach(replica -> replica.readSoon(topic));
    }

    void rebalance() {
        List<ServiceProcess<S>> members =
                replicas.stream().filter(Daemon::isRunning).toList();
        if (!members.isEmpty()) {
            members.get(0).subscriptions().forEach(partition -> owners.put(partition, world.pick(members)));
            replicas.forEach(replica -> replica.after(world.latency(), replica::followRebalance));
        }
    }
}
