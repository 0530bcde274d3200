package io.muster.provisioner.simulation;

import io.muster.core.event.Event;
import io.muster.core.lifecycle.Journal;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;

/** What all services share: it folds the log into its database, and publishes its outbox. */
abstract class Replica extends Daemon {

    private static final int MOST_SKEW_MILLIS = 2000;

    final Service<?> service;
    final InstantSource clock;

    private int[] endsAtStart;
    private boolean reading;
    private boolean relaying;

    Replica(String name, Service<?> service) {
        super(name, service.world);
        this.service = service;
        clock = InstantSource.offset(world.time, Duration.ofMillis(world.random.nextInt(MOST_SKEW_MILLIS)));
        service.log.onAppend(this::readSoon);
    }

    /** Runs in the transaction that folds the event. */
    abstract void project(Journal before, Journal after, Event event);

    /** Some replica of the service has folded a batch. */
    abstract void onFolded();

    @Override
    void boot() {
        endsAtStart = service.log.ends();
        reading = false;
        relaying = false;
        readSoon();
        relaySoon();
    }

    final Tables tables() {
        return service.tables;
    }

    final boolean hasCaughtUp() {
        return tables().hasReached(endsAtStart);
    }

    /** A transaction that may post events. */
    final <T> T commitAndPost(Supplier<T> work) {
        return commit(() -> {
            T result = work.get();
            service.replicas.forEach(Replica::relaySoon);
            return result;
        });
    }

    private void readSoon() {
        if (!reading) {
            reading = true;
            after(world.latency(), this::read);
        }
    }

    private void read() {
        int partition = world.random.nextInt(Log.PARTITIONS);
        List<Event> events = service.log.partition(partition);
        int from = tables().offsets[partition];
        if (from < events.size()) {
            int to = world.chance(0.7) ? events.size() : world.random.nextInt(from, events.size()) + 1;
            commit(() -> fold(partition, from, to));
        }
        reading = false;
        if (!tables().hasReached(service.log.ends())) {
            readSoon();
        }
    }

    private int fold(int partition, int from, int to) {
        for (int offset = from; offset < to; offset++) {
            Event event = service.log.partition(partition).get(offset);
            Journal before = tables().journal(event.name());
            Journal after = before.read(event, offset);
            tables().journals.put(event.name(), after);
            project(before, after, event);
        }
        tables().offsets[partition] = to;
        service.replicas.forEach(Replica::onFolded);
        return to;
    }

    /** There is no lock between the two relays: that of a frozen one times out, and it sends its batch all the same. */
    private void relaySoon() {
        if (!relaying && !tables().outbox.isEmpty()) {
            relaying = true;
            after(world.latency(), () -> {
                List<Event> batch = List.copyOf(tables().outbox);
                after(world.latency(), () -> publish(batch));
            });
        }
    }

    private void publish(List<Event> batch) {
        if (!batch.isEmpty()) {
            mayCrash();
            List<Event> sent = batch.subList(0, service.log.send(batch));
            commit(() -> tables().outbox.removeAll(sent));
        }
        relaying = false;
        relaySoon();
    }
}
