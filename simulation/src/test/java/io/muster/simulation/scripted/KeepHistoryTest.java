package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Marker;
import io.muster.core.lifecycle.Phase;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LoggedEvent;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.UpgradeGate;
import io.muster.provisioning.cloud.Job;
import io.muster.simulation.memory.MemoryLog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class KeepHistoryTest {
    private static final Duration KEEP = Duration.ofMinutes(10);

    private final Scenario muster = new Scenario("openstack", KEEP);
    private final MemoryLog log = muster.services.log;

    private void makeAndDestroy(String name) {
        muster.apply("name: " + name);
        muster.await(name, Phase.PROVISIONED);
        muster.destroy(name);
        muster.await(name, Phase.DESTROYED);
    }

    private void outlastTheHistory() {
        muster.time.run(KEEP.multipliedBy(2));
    }

    private List<LogRecord> kept(Topic topic) {
        return MemoryLog.partitionsOf(topic).stream()
                .flatMap(partition -> log.records(partition).stream().skip(log.start(partition)))
                .toList();
    }

    private void assertThatEveryServiceHasOnly(String... names) {
        assertThat(muster.services.all)
                .allSatisfy(service -> assertThat(service.database.allJournals())
                        .extracting(Journal::name)
                        .containsExactly(names));
    }

    @Test
    void aDestroyedMachineStaysForThatTimeAndThenLeavesEverything() {
        makeAndDestroy("job");
        muster.time.run(KEEP.minusSeconds(5));
        assertThat(muster.services.statusTables.listedVersion("job")).isNotNull();

        outlastTheHistory();

        assertThatEveryServiceHasOnly();
        assertThat(muster.services.statusTables.listedVersion("job")).isNull();
        assertThat(kept(Topic.STATUS)).last().returns(null, LogRecord::value);
        assertThat(kept(Topic.EVENTS))
                .singleElement()
                .matches(record -> LoggedEvent.of(record).marker() instanceof Marker.Purged);
        assertThat(kept(Topic.SNAPSHOTS)).extracting(LogRecord::keyText).doesNotContain("job");
    }

    @Test
    void aRebuildGivesTheSameLivingMachinesWhichCanStillBeDestroyed() {
        muster.apply("name: db, ttl: 2h");
        muster.applyPool("count: 2");
        makeAndDestroy("job");
        outlastTheHistory();
        List<MachineStatus> before = muster.statuses();
        assertThat(kept(Topic.EVENTS)).hasSizeLessThan(3);

        muster.rebuildAll();

        assertThat(muster.statuses()).isEqualTo(before).hasSize(3);
        muster.cloud.lose(muster.instanceOf("web-1"));
        muster.time.run(Duration.ofHours(2));
        assertThat(muster.cloud.instances())
                .extracting(instance -> instance.machine)
                .containsExactlyInAnyOrder("web-1", "web-2");
        assertThat(muster.cloud.everMade()).hasSize(5);
    }

    @Test
    void theSweepStillKnowsWhatIsOurs() {
        muster.apply("name: db");
        muster.await("db", Phase.PROVISIONED);
        Job unknown = muster.job("db", "of-an-older-backup");
        muster.destroy("db");
        outlastTheHistory();
        muster.rebuildAll();

        muster.cloud.addForeign(unknown);
        muster.runSeconds(120);

        assertThat(muster.strays()).hasSize(1);
        assertThat(muster.services.requestTables.installation()).contains(unknown.installation());
    }

    @Test
    void aNameThatHasBeenPurgedCanBeUsedAgain() {
        makeAndDestroy("job");
        muster.runUntil(() -> muster.services.requests.database.journal("job").purging());
        assertThatThrownBy(() -> muster.apply("name: job")).hasMessageContaining("try again");
        muster.runSeconds(1);

        muster.apply("name: job");
        muster.await("job", Phase.PROVISIONED);
        muster.rebuildAll();

        assertThat(muster.services.statusTables.history("job")).hasSize(4);
        assertThat(muster.cloud.instances()).hasSize(1);
    }

    @Test
    void aKeptVolumeKeepsItsMachinesRecordAndADestroyedPoolGoes() {
        muster.apply("name: db, volumes: [{name: data, sizeGb: 1, keep: true}]");
        muster.applyPool("count: 1");
        muster.runSeconds(60);
        muster.destroy("db");
        muster.ask("destroyPool: web");

        outlastTheHistory();
        muster.rebuildAll();

        muster.runSeconds(120);
        assertThatEveryServiceHasOnly("db");
        assertThat(muster.status("db").volumes()).hasSize(1);
        assertThat(kept(Topic.POOL_STATUS)).last().returns(null, LogRecord::value);
    }

    @Test
    void aServiceThatWasAwayForLongerCatchesUpFromTheSnapshots() {
        muster.apply("name: gone");
        muster.await("gone", Phase.PROVISIONED);
        muster.services.statuses.replicas.get(0).kill(KEEP.multipliedBy(3));
        muster.destroy("gone");
        muster.apply("name: db");

        muster.time.run(KEEP.multipliedBy(4));

        assertThatEveryServiceHasOnly("db");
        assertThat(muster.services.statusTables.listedVersion("db"))
                .isEqualTo(muster.status("db").version());
        assertThat(muster.services.statusTables.listedVersion("gone")).isNull();
    }

    @Test
    void nothingIsRemovedWhileAnOlderReleaseRuns() {
        muster.services.gate = () -> Optional.of(new UpgradeGate.Wait("it runs", false));
        makeAndDestroy("job");

        outlastTheHistory();

        assertThatEveryServiceHasOnly("job");
        assertThat(log.startOffsets(Topic.EVENTS).values()).containsOnly(0L);
    }
}
