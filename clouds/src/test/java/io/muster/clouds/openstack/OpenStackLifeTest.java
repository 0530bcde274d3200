package io.muster.clouds.openstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.clouds.common.VirtualLifeContract;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Instance;
import io.muster.core.event.Traits;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.VolumeJob;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackLedger.ServerEntry;
import io.muster.simulator.openstack.control.OpenStackLedger.VolumeEntry;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenStackLifeTest extends VirtualLifeContract {
    private static final String PLAIN = OpenStackFixture.PLAIN;

    @Override
    protected CloudKind kind() {
        return OpenStackProvider.CLOUD;
    }

    @Override
    protected String plainMachine() {
        return PLAIN;
    }

    @Override
    protected CloudControl<OpenStackLedger, OpenStackAct> control() {
        return simulator.openStack();
    }

    @Override
    protected List<String> instanceIds() {
        return control().ledger().servers().stream().map(ServerEntry::id).toList();
    }

    @Override
    protected boolean runs(String instanceId) {
        return server(instanceId).status().equals("ACTIVE");
    }

    @Override
    protected String foreignInstance() {
        return control().perform(new OpenStackAct.LaunchServer("legacy", List.of("owner=finance"), null));
    }

    @Override
    protected String marksOf(String instanceId) {
        OpenStackLedger ledger = control().ledger();
        return List.of(server(instanceId), ledger.volumes(), ledger.floatingIps())
                .toString();
    }

    @Override
    protected List<Integer> dataVolumeSizes() {
        return control().ledger().volumes().stream()
                .filter(volume -> volume.image() == null)
                .map(VolumeEntry::sizeGb)
                .toList();
    }

    @Override
    protected String createVolumeCall() {
        return "cinder.createVolume";
    }

    @Test
    void aShelvedServerThatFindsNoHostIsKeptAndStartsOnceThereIsRoom() throws IOException {
        stopBy("shelve");
        Job job = provisioned(job(PLAIN + ", zone: az1"));
        send(job, PowerAction.STOP);
        assertThat(cloud.console().orElseThrow().read(job)).isEmpty();
        control().set(OpenStackSettings.FULL_ZONES, List.of("az1"));

        send(job, PowerAction.START);

        assertThat(server(job.instanceId()).status()).isEqualTo("SHELVED_OFFLOADED");
        assertThat(diagnosis(read(job).fault()).category()).isEqualTo(Category.CAPACITY);
        control().set(OpenStackSettings.FULL_ZONES, List.of());
        send(job, PowerAction.START);
        assertThat(runs(job.instanceId())).isTrue();
        send(job, PowerAction.STOP);
        assertThat(read(job).fault()).as("of the start that failed earlier").isNull();
    }

    @Test
    void whereServersAreShelvedOneThatIsOnlyShutOffIsNotYetStopped() throws IOException {
        Job job = provisioned(job());
        send(job, PowerAction.STOP);
        assertThat(server(job.instanceId()).status()).isEqualTo("SHUTOFF");
        stopBy("shelve");

        assertThat(read(job).condition()).isEqualTo(Sighting.Condition.IDLE);
        send(job, PowerAction.STOP);

        assertThat(server(job.instanceId()).status()).isEqualTo("SHELVED_OFFLOADED");
        assertThat(diagnosis(failureOf(() -> adoption().unmark(job)).error()).rule())
                .isEqualTo("openstack.shelved");
        assertThat(failureOf(() -> adoption().inspect(job.instanceId()))).hasMessageContaining("SHELVED_OFFLOADED");
    }

    @Test
    void anUnknownWayToStopIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> stopBy("shelf")).hasMessageContainingAll("stopBy", "shelve");
    }

    @Test
    void aStartThatFailsOnItsHostIsSwitchingAndThenHasAFault() {
        Job job = provisioned(job());
        send(job, PowerAction.STOP);
        control().inject(Fault.once("nova.startServer", new Effect.FailBuild("The host is unwell.")));

        power().send(job, PowerAction.START, read(job));
        assertThat(listed(job).condition()).isEqualTo(Sighting.Condition.SWITCHING);
        letTimePass();

        assertThat(runs(job.instanceId())).isFalse();
        assertThat(diagnosis(read(job).fault()).category()).isEqualTo(Category.TRANSIENT);
    }

    @Test
    void aPausedServerMustBeStartedBeforeItCanBeStopped() {
        Job job = provisioned(job());
        control().perform(new OpenStackAct.SetServerStatus(job.instanceId(), "PAUSED"));

        assertThat(diagnosis(failureOf(() -> send(job, PowerAction.STOP)).error())
                        .rule())
                .isEqualTo("openstack.not-stoppable");
        send(job, PowerAction.START);

        assertThat(runs(job.instanceId())).isTrue();
    }

    @Test
    void theNextFlavorThatFitsIsOfferedWhenTheFirstFindsNoHost() {
        control().set(OpenStackSettings.FULL_FLAVORS, List.of("small"));
        String keys = "image: base, network: private, size: ";
        MachineSpec spec = spec(keys + "{cores: 1}");
        List<String> sizes = cloud.sizes().orElseThrow().choose(spec);
        assertThat(sizes).as("without the one that has a GPU").containsExactly("small", "medium", "large");

        Job first = running(job(keys + "{cores: 1}"));
        assertThat(diagnosis(read(first).fault()).category()).isEqualTo(Category.CAPACITY);
        Placement next = spec.choices()
                .withSizes(sizes)
                .placementsExcept(List.of(first.launch().placement()))
                .get(0);
        Job second = provisioned(job(keys + next.size()));

        assertThat(server(second.instanceId()))
                .returns("medium", ServerEntry::flavor)
                .returns("ACTIVE", ServerEntry::status);
    }

    @Test
    void securityGroupsChangeInPlaceAndGoBackToTheDefault() {
        Job job = provisioned(job());
        Job inWeb = job.withSpec(spec(PLAIN + ", securityGroups: [web]"));

        assertThat(cloud.adjustments().orElseThrow().setSecurityGroups(inWeb)).isTrue();
        assertThat(cloud.adjustments().orElseThrow().setSecurityGroups(inWeb)).isTrue();
        assertThat(server(job.instanceId()).securityGroups()).containsExactly("web");
        assertThat(control().calls("neutron.updatePort")).isEqualTo(1);
        cloud.adjustments().orElseThrow().setSecurityGroups(job);

        assertThat(server(job.instanceId()).securityGroups()).containsExactly("default");
    }

    @Test
    void aKeptVolumeNamesItsFormerServerUntilNovaFreesIt() {
        control().set(OpenStackSettings.DETACH_TIME, Duration.ofMinutes(1));
        Job first = provisioned(job());
        VolumeJob volume = attached(first);
        removeFully(first);
        Job second = provisioned(job());

        assertThat(disk(volume).holders()).containsExactly(first.instanceId());
        assertThat(categoryOf(failureOf(() -> volumes().attach(second, volume))))
                .isEqualTo(Category.CONFLICT);
        clock.advance(Duration.ofMinutes(1));
        volumes().attach(second, volume);
        letTimePass();

        assertThat(control().ledger().volumes())
                .extracting(VolumeEntry::serverId)
                .containsExactly(second.instanceId());
    }

    @Test
    void aServerIsNotDeletedWhileNovaWouldTakeAKeptVolumeWithIt() {
        Job job = provisioned(job());
        VolumeJob volume = attached(job);
        control().perform(new OpenStackAct.AttachVolume(job.instanceId(), volume.id(), true));

        assertThat(failureOf(() -> remove(job))).hasMessageContaining(volume.id());
        letTimePass();

        assertThat(runs(job.instanceId())).isTrue();
        assertThat(dataVolumeSizes()).containsExactly(20);
    }

    @Test
    void aKeptVolumeThatFailedToGrowIsNotTakenForLost() {
        VolumeJob volume = attached(provisioned(job())).withSize(30);
        control().inject(Fault.once("cinder.extendVolume", new Effect.FailBuild("The backend is full.")));

        volumes().grow(volume);
        letTimePass();

        assertThat(dataVolumeSizes()).containsExactly(20);
        assertThat(disk(volume).condition()).isEqualTo(KeptVolumes.Condition.SETTLED);
        assertThat(diagnosis(failureOf(() -> volumes().grow(volume)).error()).rule())
                .isEqualTo("openstack.growth-failed");
    }

    @Test
    void aKeptVolumeIsMadeInItsServersZoneOnlyIfCinderHasThatZone() {
        control().set(OpenStackSettings.VOLUME_ZONES, List.of("az2"));
        Job withZone = provisioned(job(PLAIN + ", zone: az2"));
        Job without = provisioned(job(PLAIN + ", zone: az1"));

        attached(withZone);
        attached(without);

        assertThat(control().ledger().volumes())
                .extracting(VolumeEntry::serverId)
                .containsExactlyInAnyOrder(withZone.instanceId(), without.instanceId());
    }

    @Test
    void noVolumeGrowsOnceOneOfTheServersOwnIsMissing() {
        Job job = provisioned(job(PLAIN + ", volumes: [{sizeGb: 11}, {sizeGb: 11}]"));
        Job grown = job.withSpec(spec(PLAIN + ", volumes: [{sizeGb: 15}, {sizeGb: 11}]"));
        control()
                .perform(new OpenStackAct.DetachVolume(
                        control().ledger().volumes().get(0).id()));

        CloudException failure = failureOf(() -> cloud.adjustments()
                .orElseThrow()
                .growVolumes(grown, job.spec().build().volumes()));
        letTimePass();

        assertThat(failure).hasMessageContaining("cannot tell which to grow");
        assertThat(dataVolumeSizes()).containsExactly(11, 11);
    }

    @Test
    void anAdoptedServersVolumeIsLeftIfNovaLeavesIt() {
        String id = control().perform(new OpenStackAct.LaunchServer("legacy", List.of(), 40));
        assertThat(adoption().inspect(id).orElseThrow().traits().disks())
                .containsExactly(
                        new Traits.Disk(control().ledger().volumes().get(0).id(), 40, false, false));
        Job job = adopting(id);
        adoption().mark(job);

        removeFully(job);

        assertThat(instanceIds()).isEmpty();
        assertThat(dataVolumeSizes()).containsExactly(40);
        assertThat(control().calls()).doesNotContainKeys("nova.replaceTags", "cinder.updateMetadata");
    }

    @Test
    void aServerThatIsHandedBackKeepsItsVolumesAndFloatingIpWithoutMarks() {
        Job job = provisioned(job(PLAIN + ", publicIp: true, diskGb: 10, volumes: [{sizeGb: 11}]"));

        adoption().unmark(job);

        assertThat(marksOf(job.instanceId())).doesNotContain("muster-");
        assertThat(control().ledger().volumes()).extracting(VolumeEntry::status).containsExactly("in-use", "in-use");
        Instance instance = read(job).instance();
        assertThat(instance.hostname()).isEqualTo(job.name());
        assertThat(instance.allAddresses()).containsExactly("127.10.0.2", "127.11.192.2");
    }

    private Sighting read(Job job) {
        return power().read(job).orElseThrow();
    }

    private ServerEntry server(String id) {
        return control().ledger().servers().stream()
                .filter(server -> server.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private void stopBy(String way) throws IOException {
        Path accounts = simulator.accountsFile();
        Files.writeString(
                accounts,
                "accounts: {" + account() + ": {cloud: openstack, cloudsFile: clouds.yaml, entry: sim, stopBy: " + way
                        + "}}");
        connect(Permit.CALL_TIMEOUT);
    }
}
