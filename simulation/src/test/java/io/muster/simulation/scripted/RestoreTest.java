package io.muster.simulation.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.backup.BackupHeader;
import io.muster.core.backup.BackupRecord;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.MachineSpec;
import io.muster.engine.backup.Backup;
import io.muster.engine.backup.Restore;
import io.muster.engine.log.Header;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.Snapshots;
import io.muster.simulation.clouds.Call;
import io.muster.simulation.memory.MemoryLog;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestoreTest {

    private Scenario muster = new Scenario();

    @ParameterizedTest
    @CsvSource({"openstack, true", "openstack, false", "aws, true", "azure, false"})
    void noMachineGetsASecondInstanceWhicheverComesFirst(String cloud, boolean resumesFirst) throws IOException {
        muster = new Scenario(cloud);
        muster.apply("name: web, count: 40, userData: hush");
        muster.runUntil(() -> muster.cloud.calls(Call.CREATE) >= 5);
        byte[] backup = backup();
        muster.runUntil(() -> muster.count(Phase.PROVISIONED) == 40);
        Map<String, String> made = instances();
        MachineSpec spec = muster.expected("web-40").order().spec();

        restore(backup);
        assertThat(muster.health().paused()).isTrue();
        if (resumesFirst) {
            muster.pause(false);
            muster.runSeconds(600);
            muster.restart();
            muster.rebuildAll();
            muster.runSeconds(3600);
            assertThat(waiting())
                    .isNotEmpty()
                    .allSatisfy(status -> assertThat(status.error().message())
                            .contains("`muster retry " + status.name() + " --adopt " + made.get(status.name()) + "`"));
        }
        muster.runSeconds(30);
        assertThat(waiting()).hasSizeGreaterThan(10);
        waiting().forEach(status -> adopt(status.name(), made.get(status.name())));
        muster.runUntil(() -> muster.count(Phase.PROVISIONED) == 40);
        muster.pause(false);
        muster.runSeconds(600);

        assertThat(muster.cloud.instances()).hasSize(40);
        assertThat(instances()).isEqualTo(made);
        assertThat(muster.strays()).isEmpty();
        assertThat(muster.expected("web-40").order().spec()).isEqualTo(spec);
        assertThat(muster.statuses())
                .allSatisfy(status -> assertThat(status.warnings()).isEmpty());
    }

    @Test
    void anOpenAttemptIsNotSentAgainBesideTheInstanceOfALaterOne() throws IOException {
        muster = new Scenario("aws");
        muster.setLogLag(Duration.ofSeconds(2));
        muster.apply("name: web");
        muster.runUntil(() -> muster.log.stream().anyMatch(event -> event.type().equals("AttemptStarted")));
        byte[] backup = backup();
        muster.drainAndRestart();
        muster.await("web", Phase.PROVISIONED);
        assertThat(muster.status("web").attempt()).isEqualTo(2);

        restore(backup);
        assertThat(muster.expected("web").isIn(List.of(Stage.OPENED, Stage.UNKNOWN)::contains))
                .isTrue();
        muster.pause(false);
        muster.restart();
        muster.runSeconds(3600);

        assertThat(muster.cloud.instances()).hasSize(1);
        assertThat(muster.status("web").error().message()).contains("--adopt");
    }

    @Test
    void aPoolTakesItsMembersBackEvenThoseThatItIsScaledToLater() throws IOException {
        muster.pause(true);
        muster.applyPool("count: 2");
        muster.runSeconds(10);
        byte[] backup = backup();
        muster.pause(false);
        muster.applyPool("count: 4");
        muster.awaitPool(PoolStatus.State.STEADY);
        Map<String, String> made = instances();

        restore(backup);
        muster.pause(false);
        muster.applyPool("count: 4");
        for (int round = 0; round < 3; round++) {
            muster.runSeconds(900);
            waiting().forEach(status -> adopt(status.name(), made.get(status.name())));
        }
        muster.awaitPool(PoolStatus.State.STEADY);
        muster.runSeconds(3600);

        assertThat(instances()).hasSize(4).isEqualTo(made);
        assertThat(muster.cloud.calls(Call.CREATE)).isEqualTo(4);
        assertThat(muster.cloud.calls(Call.REMOVE)).isZero();
    }

    @Test
    void aMachineThatWasReplacedSinceTakesItsLaterInstance() throws IOException {
        muster.apply("name: web");
        muster.await("web", Phase.PROVISIONED);
        byte[] backup = backup();
        muster.destroy("web");
        muster.await("web", Phase.DESTROYED);
        muster.apply("name: web");
        muster.await("web", Phase.PROVISIONED);
        Map<String, String> made = instances();

        restore(backup);
        muster.await("web", Phase.FAILED);
        assertThat(muster.status("web").error().advice()).contains(Diagnosis.LOST_INSTANCE);
        adopt("web", made.get("web"));
        muster.pause(false);
        muster.await("web", Phase.PROVISIONED);

        assertThat(instances()).isEqualTo(made);
        assertThat(muster.cloud.instances()).hasSize(1);
    }

    @Test
    void aMachineTakesNoOthersStrayAndGoesOnOnceItsOwnIsDeleted() throws IOException {
        muster.pause(true);
        muster.apply("name: web, count: 2, whenBusy: skip");
        byte[] backup = backup();
        muster.pause(false);
        muster.runUntil(() -> muster.count(Phase.PROVISIONED) == 2);
        Map<String, String> made = instances();

        restore(backup);
        muster.pause(false);
        adopt("web-1", made.get("web-2"));
        muster.runSeconds(600);
        assertThat(muster.status("web-1").error().message()).contains("no stray of this machine's name");
        assertThat(muster.status("web-2").phase()).isEqualTo(Phase.SUSPENDED);

        muster.cloud.lose(muster.cloud.instance(made.get("web-2")).orElseThrow());
        muster.await("web-2", Phase.PROVISIONED);
        assertThat(muster.cloud.calls(Call.CREATE)).isEqualTo(3);
        assertThatThrownBy(() -> adopt("web-2", made.get("web-1"))).hasMessageContaining("has an instance");
    }

    @Test
    void deadlinesThatHavePassedSinceTheBackupDeleteNothing() throws IOException {
        muster.apply("name: web, ttl: 2h, giveUpAfter: 10m");
        muster.runUntil(() -> muster.expected("web").isIn(Stage.BUILDING::equals));
        byte[] backup = backup();
        muster.ask("extend: web, by: 100h");
        muster.runSeconds(3 * 3600);

        restore(backup);
        muster.pause(false);
        muster.runSeconds(3000);

        assertThat(muster.status("web").phase()).isEqualTo(Phase.PROVISIONED);
        assertThat(muster.cloud.calls(Call.REMOVE)).isZero();
        muster.await("web", Phase.DESTROYED);
    }

    @Test
    void aTrimmedLogIsRestoredAndStaysGuardedWhenItIsTrimmedAgain() throws IOException {
        muster = new Scenario("openstack", Duration.ofHours(1));
        muster.apply("name: old, count: 5");
        muster.runSeconds(2 * 3600);
        assertThat(muster.services.log.startOffsets(Topic.EVENTS).values()).allMatch(start -> start > 0);
        byte[] backup = backup();
        Map<String, String> made = instances();
        muster.apply("name: late");
        muster.await("late", Phase.PROVISIONED);

        restore(backup);
        assertThat(instances()).isEqualTo(made);
        muster.pause(false);
        muster.apply("name: new, count: 4");
        muster.runSeconds(2 * 3600);
        assertThat(muster.services.log.startOffsets(Topic.EVENTS).values()).allMatch(start -> start > 0);
        muster.rebuildAll();
        muster.apply("name: late");
        muster.runSeconds(600);

        assertThat(muster.status("late").error().message()).contains("--adopt");
        assertThat(muster.cloud.instances()).hasSize(10);
    }

    @Test
    void aLogIsUnfinishedUntilItsLastRecordIsWritten() throws IOException {
        muster.apply("name: web, count: 3");
        muster.runSeconds(10);
        MemoryLog log = new MemoryLog(muster.time);
        assertThat(Restore.isUnfinished(log)).isFalse();
        List<Boolean> unfinished = new ArrayList<>();

        for (OutgoingRecord record : records(backup())) {
            log.send(record);
            unfinished.add(Restore.isUnfinished(log));
        }

        assertThat(unfinished).hasSizeGreaterThan(10).endsWith(false).containsOnlyOnce(false);
        assertThat(Restore.isUnfinished(muster.services.log)).isFalse();
    }

    private byte[] backup() throws IOException {
        muster.runUntil(() -> muster.services.requests.unpublishedEvents().isEmpty());
        MemoryLog log = muster.services.log;
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        String installation = muster.services.requestTables.installation().orElseThrow();
        new Backup(log, new Snapshots(log))
                .writeTo(file, new BackupHeader(muster.time.instant(), installation, List.of(), ""));
        return file.toByteArray();
    }

    private void restore(byte[] backup) throws IOException {
        List<OutgoingRecord> records = records(backup);
        muster = muster.succeededBy(log -> records.forEach(log::send));
    }

    private List<OutgoingRecord> records(byte[] backup) throws IOException {
        List<OutgoingRecord> records = new ArrayList<>();
        new Restore(() -> new ByteArrayInputStream(backup), muster.time.instant())
                .writeTo(record -> records.add(outgoing(record)));
        return records;
    }

    private static OutgoingRecord outgoing(BackupRecord record) {
        return new OutgoingRecord(
                record.topic(),
                record.key().getBytes(UTF_8),
                record.value().getBytes(UTF_8),
                record.headers().entrySet().stream()
                        .map(header -> Header.of(header.getKey(), header.getValue()))
                        .toList());
    }

    private void adopt(String name, String id) {
        muster.ask("retry: " + name + ", adopt: '" + id + "'");
    }

    private List<MachineStatus> waiting() {
        return muster.statuses().stream()
                .filter(status -> status.instanceId() == null)
                .toList();
    }

    private Map<String, String> instances() {
        return muster.statuses().stream().collect(Collectors.toMap(MachineStatus::name, MachineStatus::instanceId));
    }
}
