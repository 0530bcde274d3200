package io.muster.simulation.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.core.event.Instance;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Journal;
import io.muster.engine.Engine;
import io.muster.engine.log.Header;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.store.DueSteps;
import io.muster.engine.store.LeaseTable;
import io.muster.engine.store.Offsets;
import io.muster.engine.store.OutboxTable;
import io.muster.engine.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What the engine relies on. The simulation proves something about production only as far as both pass this. A transaction
 * inside another stands for a second replica's.
 */
abstract class StoreAndLogContract {
    private static final Duration WAIT = Duration.ofSeconds(10);
    private static final Duration LONG = Duration.ofHours(1);
    private static final Duration OVER = Duration.ofSeconds(-1);

    abstract Store store();

    abstract Log log();

    abstract PoolMembers poolMembers();

    @Test
    void aTransactionThatThrowsLeavesNothingInAnyTable() {
        Partition partition = new Partition(Topic.REPLIES, 0);
        List<String> ran = new ArrayList<>();

        assertThatThrownBy(() -> store().run(() -> {
                    store().journals().lock(List.of("undone"));
                    store().offsets().advance(List.of(new Offsets.Move(partition, 0, 5)));
                    store().outbox().add(List.of(entry("undone")));
                    store().dueSteps().add(List.of(new DueSteps.Due("undone", "a")));
                    store().leases().acquire("one", "undone", "AWS", false, LONG);
                    store().afterCommit(() -> ran.add("after"));
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class)
                .matches(bug -> !store().isOutage(bug));

        assertThat(ran).isEmpty();
        store().run(() -> {
            assertThat(store().journals().read(List.of("undone"))).isEmpty();
            assertThat(store().offsets().of(Topic.REPLIES)).isEmpty();
            assertThat(store().outbox().size()).isZero();
            assertThat(store().dueSteps().busy(List.of("undone"))).isEmpty();
            assertThat(store().leases().holders()).doesNotContainKey("undone");
        });
    }

    @Test
    void anActionRunsOnlyAfterItsCommit() {
        List<String> ran = new ArrayList<>();

        store().run(() -> {
            store().inTransaction(() -> {
                store().afterCommit(() -> ran.add("after"));
                return true;
            });
            ran.add("inside");
        });

        assertThat(ran).containsExactly("inside", "after");
    }

    @Test
    void lockingGivesEveryNameAJournalInTheOrderOfTheNames() {
        Journal written = Journal.empty("web-2").write("uid", new Report.MachineDestroyed(), Instant.EPOCH);

        store().run(() -> {
            assertThat(store().journals()
                            .lock(List.of("web-2", "web-10", "web-2"))
                            .values())
                    .containsExactly(Journal.empty("web-10"), Journal.empty("web-2"));
            store().journals().save(List.of(written));
        });

        assertThat(store().callPromptly(() -> store().journals().read(List.of("web-2", "unknown"))))
                .containsExactly(Map.entry("web-2", written));
    }

    @Test
    void aJournalKeepsAnyText() {
        Report report = new Report.DriftObserved(
                "token", Instance.of("i-1"), List.of(), Map.of("note", "Zürich 東京 🐎 \\x00 \"'"));
        Journal written = Journal.empty("worded").write("uid", report, Instant.EPOCH);

        store().run(() -> {
            store().journals().lock(List.of("worded"));
            store().journals().save(List.of(written));
        });

        assertThat(store().call(() -> store().journals().read(List.of("worded"))))
                .containsExactly(Map.entry("worded", written));
    }

    @Test
    void offsetsCanBeReadOutsideATransaction() {
        Partition partition = Partition.of("read-alone", 0);
        store().run(() -> store().offsets().advance(List.of(new Offsets.Move(partition, 0, 7))));

        assertThat(store().callPromptly(() -> store().offsets().at(partition))).isEqualTo(7);
    }

    @Test
    void frozenAndIncompleteJournalsAreFound() {
        Report lookalike = new Report.DriftObserved(
                "token", Instance.of("i-1"), List.of(), Map.of("frozen", "yes", "incomplete", "true"));
        List<Journal> journals = List.of(
                Journal.empty("stopped").freeze("Teleported of schema 2", 3),
                Journal.empty("lossy").asIncomplete(),
                Journal.empty("well").write("uid", lookalike, Instant.EPOCH));

        store().run(() -> {
            store().journals().lock(journals.stream().map(Journal::name).toList());
            store().journals().save(journals);
        });

        assertThat(store().call(store().journals()::needingRefold)).containsExactly("lossy", "stopped");
    }

    @Test
    void aNameIsInOnePoolAtMostAsAMemberOrAsClaimed() {
        Optional<PoolMembers.Row> inWeb = Optional.of(new PoolMembers.Row("web", false));

        store().run(() -> {
            PoolMembers members = poolMembers();
            members.set(Map.of("stays", inWeb, "claimed", inWeb, "moved", inWeb, "freed", inWeb));
            members.set(Map.of(
                    "claimed", Optional.of(new PoolMembers.Row("web", true)),
                    "moved", Optional.of(new PoolMembers.Row("db", false)),
                    "freed", Optional.empty(),
                    "unknown", Optional.empty()));

            assertThat(members.of("web", false)).containsExactly("stays");
            assertThat(members.of("web", true)).containsExactly("claimed");
            assertThat(members.of("db", false)).containsExactly("moved");
        });
    }

    @Test
    void anOffsetMovesOnlyFromWhereItIs() {
        Partition first = new Partition(Topic.EVENTS, 0);
        Partition second = new Partition(Topic.EVENTS, 1);
        Offsets.Move stale = new Offsets.Move(first, 0, 9);

        store().run(() -> {
            Offsets offsets = store().offsets();
            assertThat(offsets.advance(List.of(new Offsets.Move(first, 0, 4)))).isEmpty();
            assertThat(offsets.advance(List.of(stale, new Offsets.Move(second, 0, 2))))
                    .containsExactly(stale);
            assertThat(offsets.of(Topic.EVENTS)).isEqualTo(Map.of(0, 4L, 1, 2L));
            assertThat(offsets.lock(first)).isEqualTo(4);
            assertThat(offsets.lock(new Partition(Topic.PAUSES, 0))).isZero();
        });
    }

    @Test
    void theOutboxKeepsItsOrderAndPages() {
        List<OutboxTable.Entry> entries =
                List.of(entry("c"), entry("a"), new OutboxTable.Entry("later.topic", null, null, Map.of()));

        store().run(() -> {
            OutboxTable outbox = store().outbox();
            outbox.add(entries);
            List<OutboxTable.Row> rows = outbox.after(0, 10);
            assertThat(rows).extracting(OutboxTable.Row::entry).isEqualTo(entries);
            assertThat(outbox.after(rows.get(0).id(), 1)).containsExactly(rows.get(1));

            outbox.remove(List.of(rows.get(0).id()));
            assertThat(outbox.size()).isEqualTo(2);
            assertThat(outbox.firstId()).hasValue(rows.get(1).id());
            assertThat(outbox.lastId()).hasValue(rows.get(2).id());

            outbox.remove(List.of(rows.get(1).id(), rows.get(2).id()));
            assertThat(outbox.firstId()).isEmpty();
            assertThat(outbox.lastId()).isEmpty();
        });
    }

    @Test
    void oneTransactionAtATimeMayPublish() {
        store().run(() -> {
            assertThat(store().outbox().tryLock()).isTrue();
            assertThat(store().call(store().outbox()::tryLock)).isFalse();
        });

        assertThat(store().call(store().outbox()::tryLock)).isTrue();
    }

    @Test
    void dueStepsAreTakenOnceByLaneAndOldestFirst() {
        DueSteps steps = store().dueSteps();
        store().run(() -> {
            steps.add(List.of(new DueSteps.Due("other", "x")));
            steps.add(IntStream.rangeClosed(0, DueSteps.BATCH)
                    .mapToObj(number -> new DueSteps.Due("lane", "m" + number))
                    .toList());
        });

        assertThat(store().call(() -> steps.take("lane"))).hasSize(DueSteps.BATCH);
        assertThat(store().call(() -> steps.take("lane"))).containsExactly("m" + DueSteps.BATCH);
        assertThat(store().call(() -> steps.busy(List.of("lane", "other")))).containsExactly("other");
    }

    @Test
    void aLeasePassesOnOnlyOnceItHasRunOut() {
        LeaseTable leases = store().leases();
        LeaseTable.Key first = acquire("one", "lab", false).orElseThrow();
        assertThat(acquire("two", "lab", false)).isEmpty();
        assertThat(store().call(leases::holders)).containsEntry("lab", "one");

        assertThat(store().call(() -> leases.extend("one", List.of(first), OVER)))
                .containsExactly(first);
        assertThat(store().call(leases::holders)).doesNotContainKey("lab");

        assertThat(acquire("two", "lab", false)).contains(new LeaseTable.Key("lab", first.epoch() + 1));
        assertThat(store().call(() -> leases.extend("one", List.of(first), LONG)))
                .isEmpty();
        assertThat(store().call(() -> leases.pin("one", first))).isFalse();
        assertThat(store().call(() -> leases.confirm("one", first))).isFalse();
    }

    @Test
    void aRestartedReplicaTakesItsLeaseBackUnderANewEpoch() {
        LeaseTable.Key former = acquire("one", "restart", false).orElseThrow();
        LeaseTable.Key present = acquire("one", "restart", false).orElseThrow();

        assertThat(store().call(() -> store().leases().pin("one", former))).isFalse();
        assertThat(store().call(() -> store().leases().pin("one", present))).isTrue();
    }

    @Test
    void aPinnedLeaseCannotBeTakenEvenIfItHasRunOut() {
        LeaseTable.Key lease = store().call(() -> store().leases().acquire("one", "pinned", "AWS", false, OVER))
                .orElseThrow();

        store().run(() -> {
            assertThat(store().leases().pin("one", lease)).isTrue();
            assertThat(acquire("two", "pinned", false)).isEmpty();
        });

        assertThat(acquire("two", "pinned", false)).isPresent();
    }

    @Test
    void aStandInGivesWayUntilItIsConfirmed() {
        assertThat(acquire("one", "missing", true)).isPresent();
        LeaseTable.Key found = acquire("one", "found", true).orElseThrow();
        assertThat(store().call(() -> store().leases().confirm("one", found))).isTrue();

        assertThat(acquire("two", "missing", true)).isEmpty();
        assertThat(acquire("two", "missing", false)).isPresent();
        assertThat(acquire("two", "found", false)).isEmpty();
    }

    @Test
    void anOfferStandsUntilItIsReplacedWithdrawnOrOld() {
        LeaseTable leases = store().leases();
        LeaseTable.Offer latest = new LeaseTable.Offer("one", Set.of("a", "b"));

        store().run(() -> {
            List.of(new LeaseTable.Offer("one", Set.of("a")), latest, new LeaseTable.Offer("two", Set.of()))
                    .forEach(leases::offer);
            leases.withdraw("two");
            assertThat(leases.offers(LONG)).containsExactly(latest);
            assertThat(leases.offers(OVER)).isEmpty();
        });
    }

    @Test
    void theRecordsOfAKeyStayInOrderInThePartitionThatItNames() {
        int number = log().partitions(Topic.EVENTS.id()).of(bytes("web"));
        long start = log().endOffsets(Topic.EVENTS, WAIT).get(number);

        assertThat(log().sendAll(Stream.of("1", "2", "3")
                        .map(value -> record(Topic.EVENTS, "web", bytes(value)))
                        .toList()))
                .containsExactly(0, 1, 2);

        assertThat(log().endOffsets(Topic.EVENTS, WAIT))
                .hasSize(log().partitions(Topic.EVENTS.id()).count())
                .containsEntry(number, start + 3);
        assertThat(log().startOffsets(Topic.EVENTS)).containsEntry(number, 0L);
        List<LogRecord> read = new ArrayList<>();
        log().read(new Partition(Topic.EVENTS, number), start + 1, start + 2, read::add);
        assertThat(read)
                .extracting(LogRecord::offset, LogRecord::keyText, LogRecord::value, each -> each.header("kind"))
                .containsExactly(tuple(start + 1, "web", bytes("2"), "test"));
    }

    @Test
    void aScanBeginsAtATimeAndShowsRecordsWithoutAValue() {
        log().send(record(Topic.REQUESTS, "empty", null));
        List<LogRecord> read = new ArrayList<>();

        log().scan(Topic.REQUESTS, Instant.EPOCH, read::add);
        log().scan(Topic.REQUESTS, read.get(0).at().plusMillis(1), read::add);

        assertThat(read).extracting(LogRecord::keyText, LogRecord::value).containsExactly(tuple("empty", null));
    }

    @Test
    void aReadOfWhatHasBeenDeletedFailsAndTheRestStays() {
        Stream.of("1", "2", "3").forEach(value -> log().send(record(Topic.SNAPSHOTS, "a", bytes(value))));
        Partition partition = new Partition(Topic.SNAPSHOTS, 0);
        List<LogRecord> read = new ArrayList<>();

        log().deleteBefore(Topic.SNAPSHOTS, Map.of(0, 2L));
        log().deleteBefore(Topic.SNAPSHOTS, Map.of(0, 1L));

        assertThatThrownBy(() -> log().readAll(partition, 1, 3, read::add)).isInstanceOf(LogUnavailableException.class);
        log().readAll(partition, 2, 3, read::add);
        assertThat(read).extracting(LogRecord::offset).containsExactly(2L);
        assertThat(log().offsetsAt(Topic.SNAPSHOTS, Instant.EPOCH)).isEqualTo(Map.of(0, 2L));
        assertThat(log().offsetsAt(Topic.SNAPSHOTS, read.get(0).at().plusMillis(1)))
                .isEqualTo(Map.of(0, 3L));
    }

    @Test
    void anEmptyJournalIsRemovedAndSoIsANameThatWasOnlyLocked() {
        Journal frozen = Journal.empty("zz-kept").freeze("a test", 0);
        store().run(() -> {
            store().journals().lock(List.of("zz-kept", "zz-locked", "zz-purged"));
            store().journals().save(List.of(frozen, Journal.empty("zz-purged").freeze("a test", 0)));
        });

        store().run(() -> {
            store().journals().save(List.of(Journal.empty("zz-purged")));
            assertThat(store().journals().namesAfter("zz", 9)).containsExactly("zz-kept", "zz-locked");
            store().journals().removeUnused();
            assertThat(store().journals().namesAfter("zz", 9)).containsExactly("zz-kept");
            store().journals().save(List.of(Journal.empty("zz-kept")));
        });
    }

    @Test
    void aRecordThatIsTooLargeIsNoOutage() {
        assertThatThrownBy(() ->
                        log().send(record(Topic.DEAD_LETTERS, "large", new byte[Topic.MAX_DEAD_LETTER_BYTES + 1])))
                .isInstanceOf(Log.TooLargeException.class)
                .matches(failure -> !Engine.isOutageOfLog(failure));
    }

    private Optional<LeaseTable.Key> acquire(String replica, String account, boolean standIn) {
        return store().call(() -> store().leases().acquire(replica, account, "AWS", standIn, LONG));
    }

    private static OutboxTable.Entry entry(String key) {
        return new OutboxTable.Entry(Topic.STATUS.id(), key, "{}", Map.of("kind", "test"));
    }

    static OutgoingRecord record(Topic topic, String key, byte[] value) {
        return new OutgoingRecord(topic.id(), bytes(key), value, List.of(Header.of("kind", "test")));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
