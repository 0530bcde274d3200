package io.muster.engine.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.muster.engine.log.Header;
import io.muster.engine.log.Log;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.runtime.Loop;
import io.muster.engine.runtime.Scheduler;
import io.muster.engine.runtime.Signal;
import io.muster.engine.store.OutboxTable;
import io.muster.engine.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Publishes the outbox, each partition's records in their order. After a crash it may publish a record twice. */
public final class OutboxRelay {
    private static final int BATCH = 1000;
    private static final Duration FLUSH_AT_STOP = Duration.ofSeconds(2);
    private static final Duration USUAL_ROUND = Duration.ofMillis(250);

    /** How a round ended, and how long the relay then rests. */
    private enum Round {
        /** Only a dead replica's leftovers wait this long; a commit wakes its own relay. */
        EMPTIED(Duration.ofSeconds(5)),
        MORE_TO_SEND(Duration.ZERO),
        BEHIND_ANOTHER_REPLICA(Duration.ofMillis(20)),
        WITHOUT_A_LEADER(Duration.ofSeconds(1));

        private final Duration rest;

        Round(Duration rest) {
            this.rest = rest;
        }
    }

    private final Store store;
    private final Log log;
    private final Loop loop;
    private final Signal published;

    /** How many of this replica's transactions have added to the outbox. */
    private final AtomicLong commits = new AtomicLong();

    /** How many of those are known to be published, which they are once a later round has emptied the outbox. */
    private volatile long commitsPublished;

    private final Map<String, Consumer<Set<String>>> restaters = new ConcurrentHashMap<>();

    /** By topic, the keys of what was being sent when a round failed. Only the loop uses it. */
    private final Map<String, Set<String>> inDoubt = new TreeMap<>();

    public OutboxRelay(Store store, Log log, Scheduler scheduler) {
        this.store = store;
        this.log = log;
        loop = scheduler.loop("outbox-relay", this::publish);
        published = scheduler.signal();
    }

    /**
     * For a topic in which the last record of a key counts. A replica that was frozen until another took over may send its
     * old records after newer ones. {@code restate} is then given their keys in a transaction, to post the current ones again.
     */
    public void afterLateSends(Topic topic, Consumer<Set<String>> restate) {
        restaters.put(topic.id(), restate);
    }

    public void start() {
        loop.start();
    }

    public void stop() {
        flush(FLUSH_AT_STOP);
        loop.stop();
    }

    /** Waits until all that is in the outbox now is in the log, and says whether it is. If not, it still will be. */
    public boolean flush(Duration atMost) {
        try {
            OptionalLong last = store.callPromptly(store.outbox()::lastId);
            return last.isEmpty()
                    || published.await(
                            atMost,
                            () -> store.callPromptly(store.outbox()::firstId).orElse(Long.MAX_VALUE)
                                    > last.getAsLong());
        } catch (RuntimeException databaseDown) {
            return false;
        }
    }

    /**
     * As {@link #flush}, for what this replica has stored. Each request can afford it, since it asks the database only if the
     * outbox does not empty soon. Under a steady backlog, it never would.
     */
    public void awaitOwn(Duration atMost) {
        long soFar = commits.get();
        if (!published.await(USUAL_ROUND, () -> commitsPublished >= soFar)) {
            boolean unused = flush(atMost.minus(USUAL_ROUND));
        }
    }

    void committed() {
        commits.incrementAndGet();
        loop.wake();
    }

    private Duration publish() {
        List<OutboxTable.Row> rows = new ArrayList<>();
        long commitsBefore = commits.get();
        Round round;
        try {
            round = store.call(() -> send(rows));
        } catch (RuntimeException e) {
            rows.forEach(row -> doubt(row.entry()));
            throw e;
        }
        if (round == Round.EMPTIED) {
            commitsPublished = commitsBefore;
            published.raise();
        }
        if (!inDoubt.isEmpty()) {
            store.run(() -> inDoubt.forEach(
                    (topic, keys) -> requireNonNull(restaters.get(topic)).accept(keys)));
            inDoubt.clear();
        }
        return round.rest;
    }

    private void doubt(OutboxTable.Entry entry) {
        if (entry.key() != null && restaters.containsKey(entry.topic())) {
            inDoubt.computeIfAbsent(entry.topic(), any -> new TreeSet<>()).add(entry.key());
        }
    }

    /** Adds to {@code rows} what it is about to send. */
    private Round send(List<OutboxTable.Row> rows) {
        // One relay at a time, or two replicas could swap one name's records.
        if (!store.outbox().tryLock()) {
            return Round.BEHIND_ANOTHER_REPLICA;
        }
        boolean holdsBack = takeThoseWithALeader(rows);
        if (rows.isEmpty()) {
            return holdsBack ? Round.WITHOUT_A_LEADER : Round.EMPTIED;
        }
        List<Integer> sent =
                log.sendAll(rows.stream().map(row -> outgoing(row.entry())).toList());
        store.outbox()
                .remove(sent.stream().map(rows::get).map(OutboxTable.Row::id).toList());
        store.afterCommit(published::raise);
        return sent.size() < rows.size() || sent.size() >= BATCH || holdsBack ? Round.MORE_TO_SEND : Round.EMPTIED;
    }

    /** Adds the oldest records to {@code rows}, and returns whether it passed over any whose partition has no leader. */
    private boolean takeThoseWithALeader(List<OutboxTable.Row> rows) {
        // One view for the whole round, or a leader that returns half-way would get a name's later records first.
        Map<String, Log.Partitions> topics = new HashMap<>();
        boolean passedOver = false;
        for (long after = 0; rows.size() < BATCH; ) {
            List<OutboxTable.Row> page = store.outbox().after(after, BATCH);
            for (OutboxTable.Row row : page) {
                if (topics.computeIfAbsent(row.entry().topic(), log::partitions)
                        .hasLeaderFor(bytes(row.entry().key()))) {
                    rows.add(row);
                } else {
                    passedOver = true;
                }
                after = row.id();
            }
            if (page.size() < BATCH) {
                break;
            }
        }
        return passedOver;
    }

    private static OutgoingRecord outgoing(OutboxTable.Entry entry) {
        List<Header> headers = new ArrayList<>();
        entry.headers().forEach((name, value) -> headers.add(Header.of(name, value)));
        return new OutgoingRecord(entry.topic(), bytes(entry.key()), bytes(entry.value()), headers);
    }

    private static byte @Nullable [] bytes(@Nullable String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }
}
