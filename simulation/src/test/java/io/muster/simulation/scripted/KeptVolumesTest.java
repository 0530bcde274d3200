package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.lifecycle.Phase;
import io.muster.simulation.clouds.Project;
import io.muster.simulation.clouds.Volumes;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeptVolumesTest {
    private static final String DB = "name: db, zone: [a, b], volumes: [{name: data, sizeGb: %d, keep: true}]";

    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    private Volumes.Entry provision(int gigabytes) {
        muster.apply(DB.formatted(gigabytes));
        muster.runSeconds(60);
        assertThat(cloud.volumes.everMade()).hasSize(1);
        return cloud.volumes.everMade().get(0);
    }

    private void destroy() {
        muster.destroy("db");
        muster.await("db", Phase.DESTROYED);
    }

    @Test
    void aLaterMachineOfThatNameGetsItAndWaitsForItsZone() {
        Volumes.Entry data = provision(10);
        destroy();
        cloud.troubles.fullZones.add("a");

        provision(10);
        assertThat(cloud.everMade()).allMatch(server -> server.zone.equals("a"));
        cloud.troubles.fullZones.clear();
        muster.await("db", Phase.PROVISIONED);

        assertThat(cloud.volumes.holderOf(data)).contains(muster.instanceOf("db"));
    }

    @Test
    void itGrowsInPlaceAndNeverShrinks() {
        Volumes.Entry data = provision(10);

        provision(20);

        assertThat(data.sizeGb).isEqualTo(20);
        assertThat(cloud.everMade()).hasSize(1);
        assertThatThrownBy(() -> provision(15)).hasMessageContaining("cannot shrink");
    }

    @Test
    void itIsDeletedOnlyOnceNoMachineUsesIt() {
        Volumes.Entry data = provision(10);
        assertThatThrownBy(() -> muster.ask("destroyVolume: db/data")).hasMessageContaining("uses volume");
        destroy();
        muster.runSeconds(600);
        assertThat(data.deleted).isFalse();

        muster.ask("destroyVolume: db/data");
        muster.runSeconds(20);

        assertThat(data.deleted).isTrue();
        assertThat(muster.status("db").volumes()).isEmpty();
    }

    @Test
    void anotherFleetCannotTakeItByItsName() {
        provision(10);
        destroy();

        assertThatThrownBy(() -> muster.apply("fleet: other, " + DB.formatted(10)))
                .hasMessageContaining("holds that name for fleet `default`");
    }

    @Test
    void aFullVolumeQuotaIsWaitedForWithTheInstanceKept() {
        cloud.troubles.gigabyteQuota = 5;
        muster.apply(DB.formatted(10));
        muster.runSeconds(600);
        assertThat(muster.status("db").obstacle().hold()).isEqualTo("lab/quota/gigabytes");

        cloud.troubles.gigabyteQuota = 10;
        muster.await("db", Phase.PROVISIONED);

        assertThat(cloud.everMade()).hasSize(1);
        assertThat(cloud.volumes.everMade()).hasSize(1);
    }

    @Test
    void oneThatSomebodyHasDeletedIsNotQuietlyMadeAgainEmpty() {
        Volumes.Entry data = provision(10);
        destroy();
        data.deleted = true;

        muster.apply(DB.formatted(10));
        muster.runSeconds(1800);

        assertThat(cloud.volumes.everMade()).hasSize(1);
        assertThat(muster.status("db").obstacle().error().message()).contains("no longer exists");
    }

    @Test
    void moreMachinesThanTheAccountHasSlotsAllGetTheirs() {
        cloud.habits.buildTime = Duration.ofSeconds(5);
        muster.setLatency(Duration.ofMillis(50));
        muster.apply(DB.formatted(1) + ", count: 60");

        muster.runSeconds(300);

        assertThat(muster.count(Phase.PROVISIONED)).isEqualTo(60);
        assertThat(cloud.volumes.everMade())
                .hasSize(60)
                .allMatch(data -> cloud.volumes.holderOf(data).isPresent());
    }

    @Test
    void oneThatDoesNotShowYetIsNotTakenForDeleted() {
        muster.apply("name: db");
        muster.await("db", Phase.PROVISIONED);
        cloud.habits.invisibleFor = Duration.ofSeconds(14);
        muster.apply("name: db, volumes: [{name: data, sizeGb: 1, keep: true}]");
        muster.runUntil(() -> !muster.status("db").volumes().isEmpty());
        muster.runSeconds(1);
        muster.destroy("db");

        muster.ask("destroyVolume: db/data");
        muster.runSeconds(60);

        assertThat(cloud.volumes.everMade()).singleElement().matches(data -> data.deleted);
    }

    @ParameterizedTest
    @EnumSource(names = {"PROVISIONING", "PROVISIONED"})
    void oneThatIsAddedToAnInstanceInAnotherZoneSaysSoAndFollowsAReplace(Phase phase) {
        Volumes.Entry data = provision(10);
        destroy();
        muster.apply("name: db, zone: [b, a]");
        muster.runUntil(() ->
                muster.status("db").instanceId() != null && muster.status("db").phase() == phase);

        muster.apply("name: db, zone: [b, a], volumes: [{name: data, sizeGb: 10, keep: true}]");
        muster.runSeconds(120);

        if (phase == Phase.PROVISIONED) {
            assertThat(muster.status("db").error().message()).contains("is in zone a, and the instance in zone b");
            assertThat(muster.status("db").hold()).isNull();
            destroy();
            provision(10);
        }
        assertThat(cloud.volumes.holderOf(data)).contains(muster.instanceOf("db"));
    }
}
