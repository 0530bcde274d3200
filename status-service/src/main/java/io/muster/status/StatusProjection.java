package io.muster.status;

import io.muster.core.api.Facets;
import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.event.Event;
import io.muster.core.lifecycle.Machine;
import io.muster.core.text.Json;
import io.muster.messaging.Projection;
import io.muster.messaging.Worker;
import io.muster.messaging.kafka.DeadLetters;
import io.muster.messaging.kafka.Letter;
import io.muster.messaging.kafka.Outbox;
import io.muster.messaging.kafka.Progress;
import io.muster.messaging.kafka.Relay;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.DueSteps;
import io.muster.messaging.store.Journals;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;

@Singleton
class StatusProjection implements Projection {
    private final Listings listings;
    private final Histories histories;
    private final Journals journals;
    private final Outbox outbox;
    private final DeadLetters deadLetters;
    private final InstantSource clock;
    private final Worker finalStates;

    StatusProjection(
            Listings listings,
            Histories histories,
            Journals journals,
            Outbox outbox,
            DeadLetters deadLetters,
            InstantSource clock,
            Database database,
            DueSteps steps,
            Progress progress) {
        this.listings = listings;
        this.histories = histories;
        this.journals = journals;
        this.outbox = outbox;
        this.deadLetters = deadLetters;
        this.clock = clock;
        finalStates = new Worker("final-states", database, steps, progress, this::publishCurrent);
    }

    void start(@Observes StartupEvent start) {
        finalStates.start();
    }

    void stop(@Observes ShutdownEvent stop) {
        finalStates.stop();
    }

    @Override
    public void apply(List<Change> changes) {
        List<Letter> letters = new ArrayList<>();
        List<Histories.Line> lines = new ArrayList<>();
        Map<String, Change> latest = new HashMap<>();
        List<String> replayed = new ArrayList<>();
        for (Change change : changes) {
            Machine machine = change.after().machine();
            Event event = change.event();
            if (!change.counts() || machine == null) {
                continue;
            }
            latest.put(machine.name(), change);
            if (event != null) {
                lines.add(new Histories.Line(
                        machine.name(), HistoryEntry.of(event, change.after().version(), machine)));
            }
            // Subscribers have seen a replayed change, and must not watch a machine live its life again.
            if (change.replay()) {
                replayed.add(machine.name());
            } else {
                letters.add(announcement(change));
            }
        }
        histories.add(lines);
        outbox.post(letters);
        finalStates.add(replayed.stream());
        // Last, since it locks counts that other replicas need too.
        listings.update(latest.values().stream()
                .map(change -> new Listings.Update(status(change), change.after()))
                .toList());
    }

    @Override
    public void skipped(ConsumerRecord<byte[], byte[]> record, String reason) {
        deadLetters.send(record, reason);
    }

    void restate(@Observes Relay.SentLate late) {
        if (late.topic() == Topic.STATUS) {
            finalStates.add(late.keys().stream());
        }
    }

    private void publishCurrent(List<String> names) {
        List<Listings.Update> updates = journals.lock(names).values().stream()
                .flatMap(journal ->
                        Statuses.of(journal, clock.instant())
                                .map(status -> new Listings.Update(status, journal))
                                .stream())
                .toList();
        outbox.post(updates.stream().map(update -> letter(update.status())).toList());
        listings.update(updates);
    }

    private MachineStatus status(Change change) {
        return Statuses.of(
                        change.after(),
                        change.event() == null
                                ? clock.instant()
                                : change.event().at())
                .orElseThrow();
    }

    /** Its former facets let a filtered stream tell that the machine has just left its filter. */
    private Letter announcement(Change change) {
        MachineStatus status = status(change);
        Letter letter = letter(status);
        return Statuses.of(change.before(), clock.instant())
                .map(Facets::of)
                .filter(former -> !former.equals(Facets.of(status)))
                .map(former -> letter.withHeader(Facets.FORMER_HEADER, Json.write(former)))
                .orElse(letter);
    }

    private Letter letter(MachineStatus status) {
        return new Letter(
                Topic.STATUS,
                status.name(),
                status,
                "MachineStatus",
                status.name() + "/" + status.version(),
                clock.instant());
    }
}
