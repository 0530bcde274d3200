package io.muster.provisioner.simulation;

import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.event.Event;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Kafka's {@code muster.events}, and the machines as a reader with no delay sees them. */
final class Log {

    static final int PARTITIONS = 2;

    /** How long after its sender gave up a record can still land: the producer's delivery timeout. */
    static final Duration LATEST_LANDING = Duration.ofSeconds(10);

    private final World world;
    private final List<List<Event>> partitions =
            Stream.<List<Event>>generate(ArrayList::new).limit(PARTITIONS).toList();
    private final Map<String, Journal> journals = new TreeMap<>();
    private final List<Runnable> readers = new ArrayList<>();
    private final List<BiConsumer<Event, Journal>> watchers = new ArrayList<>();

    Log(World world) {
        this.world = world;
    }

    void onAppend(Runnable reader) {
        readers.add(reader);
    }

    /** The watcher sees every state that a machine passes through. */
    void onChange(Consumer<Journal> watcher) {
        onEvent((event, after) -> watcher.accept(after));
    }

    /** The watcher sees each event that counts. */
    void onEvent(BiConsumer<Event, Journal> watcher) {
        watchers.add(watcher);
    }

    List<Event> partition(int number) {
        return partitions.get(number);
    }

    int[] ends() {
        int[] ends = new int[PARTITIONS];
        Arrays.setAll(ends, number -> partitions.get(number).size());
        return ends;
    }

    Journal journal(String name) {
        return journals.getOrDefault(name, Journal.empty(name));
    }

    List<Machine> machines() {
        return journals.values().stream()
                .map(Journal::machine)
                .filter(Objects::nonNull)
                .toList();
    }

    boolean wasProvisioned(Resource instance) {
        return partitions.stream()
                .flatMap(List::stream)
                .anyMatch(event -> event.fact() instanceof Report.ProvisionSucceeded succeeded
                        && succeeded.token().equals(instance.token)
                        && succeeded.instance().id().equals(instance.id));
    }

    MachineStatus status(String name) {
        return Statuses.of(journal(name), world.now()).orElseThrow();
    }

    /** Returns how many of the first events are known to be in. Others may be in too, or may land later. */
    int send(List<Event> events) {
        int acknowledged = events.size();
        for (int i = 0; i < events.size(); i++) {
            Event event = events.get(i);
            if (!world.chance(world.weather.outages())) {
                append(event);
                continue;
            }
            acknowledged = Math.min(acknowledged, i);
            switch (world.random.nextInt(3)) {
                case 0 -> append(event);
                case 1 -> world.time.after(world.upTo(LATEST_LANDING), () -> append(event));
                default -> world.note(() -> "log loses " + event.type() + " of " + event.name());
            }
        }
        return acknowledged;
    }

    /** What a relay does with the outbox of an old backup. */
    void repeatOldEvents() {
        List<Event> partition = world.pick(partitions);
        int from = world.random.nextInt(partition.size() + 1);
        List.copyOf(partition.subList(from, Math.min(from + 10, partition.size())))
                .forEach(this::append);
    }

    private void append(Event event) {
        List<Event> partition = partitions.get(Math.floorMod(event.name().hashCode(), PARTITIONS));
        int offset = partition.size();
        partition.add(event);
        Journal before = journal(event.name());
        Journal after = before.read(event, offset);
        journals.put(event.name(), after);
        boolean counts = after.version() == offset;
        if (!after.seen().equals(before.seen())) {
            world.note(() -> "log %s #%d %s: %s"
                    .formatted(
                            event.name(),
                            event.sequence(),
                            event.type(),
                            counts
                                    ? after.machine().phase().id() + ". "
                                            + HistoryEntry.of(event, offset, after.machine())
                                                    .summary()
                                    : "overtaken"));
        }
        if (counts) {
            watchers.forEach(watcher -> watcher.accept(event, after));
        }
        readers.forEach(Runnable::run);
    }
}
