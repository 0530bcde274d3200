package io.muster.messaging.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.text.Json;
import io.muster.messaging.runtime.Loop;
import io.muster.messaging.runtime.Ticker;
import io.muster.messaging.runtime.Turn;
import io.muster.messaging.store.Database;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Publishes the outbox, each partition's records in their order. After a crash it may publish a record twice. */
@Singleton
public class Relay {
    private static final int BATCH = 1000;
    /** Only a dead replica's leftovers wait this long; a commit wakes its own relay. */
    private static final Duration IDLE = Duration.ofSeconds(5);

    private static final Duration BEHIND_ANOTHER_REPLICA = Duration.ofMillis(20);
    private static final Duration WITHOUT_A_LEADER = Duration.ofSeconds(1);
    private static final Duration FLUSH_AT_STOP = Duration.ofSeconds(2);

    private final Database database;
    private final Broker broker;
    private final Loop loop = new Loop("outbox-relay", this::publish);
    private final Ticker published = new Ticker();

    private final Event<SentLate> sentLate;

    /** The keys of what was being sent when a round failed. Only the loop's thread uses it. */
    private final Map<Topic, Set<String>> inDoubt = new EnumMap<>(Topic.class);

    private record Entry(long id, ProducerRecord<byte[], byte[]> record) {}

    /**
     * Records of these keys may have reached Kafka after newer ones, from a replica that was frozen until another took
     * over. Where the last record counts, the observer posts the current one again. It is fired in a transaction.
     */
    public record SentLate(Topic topic, Set<String> keys) {}

    Relay(Database database, Broker broker, Event<SentLate> sentLate) {
        this.sentLate = sentLate;
        this.database = database;
        this.broker = broker;
    }

    void start(@Observes StartupEvent start) {
        loop.start();
    }

    void stop(@Observes @Priority(Turn.LAST) ShutdownEvent stop) {
        flush(FLUSH_AT_STOP);
        loop.stop();
    }

    void wake() {
        loop.wake();
    }

    /** Waits until all that is in the outbox now is in Kafka, and says whether it is. If not, it still will be. */
    public boolean flush(Duration atMost) {
        try {
            long last = number("select coalesce(max(id), 0) from outbox");
            return last == 0
                    || published.await(
                            atMost, () -> number("select coalesce(min(id), ?) from outbox", Long.MAX_VALUE) > last);
        } catch (RuntimeException databaseDown) {
            return false;
        }
    }

    private long number(String sql, Object... parameters) {
        return database.callPromptly(() -> database.query(row -> row.getLong(1), sql, parameters))
                .get(0);
    }

    private Duration publish() {
        List<Entry> entries = new ArrayList<>();
        Duration rest;
        try {
            rest = database.call(() -> send(entries));
        } catch (RuntimeException e) {
            entries.forEach(this::doubt);
            throw e;
        }
        if (!inDoubt.isEmpty()) {
            database.run(() -> inDoubt.forEach((topic, keys) -> sentLate.fire(new SentLate(topic, Set.copyOf(keys)))));
            inDoubt.clear();
        }
        return rest;
    }

    private void doubt(Entry entry) {
        byte[] key = entry.record().key();
        for (Topic topic : Topic.values()) {
            if (key != null && topic.id().equals(entry.record().topic())) {
                inDoubt.computeIfAbsent(topic, any -> new HashSet<>()).add(new String(key, UTF_8));
            }
        }
    }

    /** Adds to {@code entries} what it is about to send. */
    private Duration send(List<Entry> entries) {
        // One relay at a time, or two replicas could swap one name's records.
        if (!database.query(row -> row.getBoolean(1), "select pg_try_advisory_xact_lock('outbox'::regclass::bigint)")
                .get(0)) {
            return BEHIND_ANOTHER_REPLICA;
        }
        boolean holdsBack = takeThoseWithALeader(entries);
        if (entries.isEmpty()) {
            return holdsBack ? WITHOUT_A_LEADER : IDLE;
        }
        List<Integer> sent = broker.sendAll(entries.stream().map(Entry::record).toList());
        database.update(
                "delete from outbox where id = any (?)",
                sent.stream().mapToLong(place -> entries.get(place).id()).toArray());
        database.afterCommit(published::tick);
        return sent.size() < entries.size() || sent.size() >= BATCH || holdsBack ? Duration.ZERO : IDLE;
    }

    /** Adds the oldest records to {@code entries}, and returns whether it passed over any whose partition has no leader. */
    private boolean takeThoseWithALeader(List<Entry> entries) {
        // One view for the whole round, or a leader that returns half-way would get a name's later records first.
        Map<String, Leaders.Partitions> topics = new HashMap<>();
        boolean passedOver = false;
        for (long after = 0; entries.size() < BATCH; ) {
            List<Entry> page = database.query(
                    Relay::entry,
                    "select id, topic, key, value, headers from outbox where id > ? order by id limit ?",
                    after,
                    BATCH);
            for (Entry entry : page) {
                if (topics.computeIfAbsent(entry.record().topic(), broker::partitions)
                        .isLed(entry.record().key())) {
                    entries.add(entry);
                } else {
                    passedOver = true;
                }
                after = entry.id();
            }
            if (page.size() < BATCH) {
                break;
            }
        }
        return passedOver;
    }

    private static Entry entry(ResultSet row) throws SQLException {
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                row.getString("topic"), bytes(row.getString("key")), bytes(row.getString("value")));
        Json.read(row.getString("headers"), Outbox.Headers.class)
                .values()
                .forEach((name, value) -> record.headers().add(name, bytes(value)));
        return new Entry(row.getLong("id"), record);
    }

    private static byte @Nullable [] bytes(@Nullable String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }
}
