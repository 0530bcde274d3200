package io.muster.clouds.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.clouds.common.VirtualLifeContract;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.VolumeJob;
import io.muster.simulator.azure.Azure;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AzureLifeTest extends VirtualLifeContract {
    @Override
    protected CloudKind kind() {
        return new CloudKind("azure");
    }

    @Override
    protected String plainMachine() {
        return AzureFixture.PLAIN;
    }

    @Override
    protected CloudControl<AzureLedger, AzureAct> control() {
        return simulator.control(Azure.KIND);
    }

    @Override
    protected List<String> instanceIds() {
        return control().ledger().vms().stream().map(AzureLedger.VmEntry::id).toList();
    }

    @Override
    protected boolean runs(String instanceId) {
        return vm(instanceId).powerState().equals("running");
    }

    @Override
    protected String foreignInstance() {
        return control()
                .perform(new AzureAct.MakeVm(
                        "ledger-" + control().ledger().vms().size(), Map.of("owner", "finance"), 0, List.of()));
    }

    @Override
    protected String marksOf(String instanceId) {
        AzureLedger ledger = control().ledger();
        AzureLedger.VmEntry vm = vm(instanceId);
        return List.of(
                        vm.tags(),
                        ledger.nics().stream()
                                .filter(nic -> nic.vm().equals(vm.name()))
                                .map(AzureLedger.NicEntry::tags)
                                .toList(),
                        ledger.disks().stream()
                                .filter(disk -> disk.vm().equals(vm.name()))
                                .map(AzureLedger.DiskEntry::tags)
                                .toList())
                .toString();
    }

    @Override
    protected List<Integer> dataVolumeSizes() {
        return control().ledger().disks().stream()
                .filter(disk -> !disk.root())
                .map(AzureLedger.DiskEntry::sizeGb)
                .toList();
    }

    @Override
    protected String createVolumeCall() {
        return "compute.putDisk";
    }

    @Test
    void aVmThatIsOnlyPoweredOffIsNotStoppedUntilItIsDeallocated() {
        Job job = provisioned(job());
        control().perform(new AzureAct.SetVmState(vm(job.instanceId()).name(), "Succeeded", "stopped"));
        assertThat(listed(job).condition()).isEqualTo(Sighting.Condition.IDLE);

        power().send(job, PowerAction.STOP, listed(job));
        assertThat(listed(job).condition()).isEqualTo(Sighting.Condition.SWITCHING);
        letTimePass();

        assertThat(vm(job.instanceId()).powerState()).isEqualTo("deallocated");
    }

    @Test
    void aStartInAFullZoneGivesTheReasonEvenAfterARestartAndKeepsTheVm() {
        Job job = provisioned(job(plainMachine() + ", zone: 1"));
        send(job, PowerAction.STOP);
        control().set(AzureSettings.FULL_ZONES, List.of("1"));

        send(job, PowerAction.START);
        connect(Permit.CALL_TIMEOUT);

        Sighting refused = power().read(job).orElseThrow();
        assertThat(refused.condition()).isEqualTo(Sighting.Condition.STOPPED);
        assertThat(diagnosis(refused.fault()).category()).isEqualTo(Category.CAPACITY);
        control().set(AzureSettings.FULL_ZONES, List.of());
        send(job, PowerAction.START);
        assertThat(runs(job.instanceId())).isTrue();
        assertThat(power().read(job).orElseThrow().fault()).isNull();
        assertThat(control().ledger().created()).containsEntry("virtualMachines", 1L);
    }

    @Test
    void aStartBeyondTheQuotaIsRefusedAsACreateIs() {
        Job job = provisioned(job());
        send(job, PowerAction.STOP);
        control().set(AzureSettings.CORES, 1);

        CloudException refusal = failureOf(() -> send(job, PowerAction.START));

        assertThat(refusal.error().operation()).isEqualTo(Operation.CREATE);
        assertThat(diagnosis(refusal.error()).limit().resource()).isEqualTo("cores");
        assertThat(runs(job.instanceId())).isFalse();
    }

    @Test
    void aRebootIsSwitchingUntilItsOperationEndsEvenAfterARestart() {
        Job job = provisioned(job());

        power().send(job, PowerAction.REBOOT, listed(job));
        connect(Permit.CALL_TIMEOUT);

        assertThat(power().read(job).orElseThrow().condition()).isEqualTo(Sighting.Condition.SWITCHING);
        assertThat(vm(job.instanceId()).reboots()).isEqualTo(1);
    }

    @Test
    void aKeptVolumeIsInItsVmsZoneAndNoOtherTakesIt() {
        Job first = provisioned(job(plainMachine() + ", zone: 2"));
        VolumeJob volume = attached(first);
        removeFully(first);
        Job second = provisioned(job(plainMachine() + ", zone: 3"));

        assertThat(diagnosis(failureOf(() -> volumes().attach(second, volume)).error())
                        .category())
                .isEqualTo(Category.INVALID);
        assertThat(keptDisk()).returns("2", AzureLedger.DiskEntry::zone).returns("", AzureLedger.DiskEntry::vm);
    }

    @Test
    void aVmIsNotDeletedWhileAzureWouldDeleteAKeptVolumeWithIt() {
        Job job = provisioned(job());
        VolumeJob volume = attached(job);
        control().perform(new AzureAct.SetDeleteOption(volume.id(), "Delete"));

        assertThat(failureOf(() -> remove(job)).error().code()).isEqualTo(Finding.IN_THE_WAY.code());
        letTimePass();

        assertThat(runs(job.instanceId())).isTrue();
        assertThat(dataVolumeSizes()).containsExactly(20);
    }

    @Test
    void aGrowthThatFailsIsReportedOnceAndTheVolumeIsNotTakenForBroken() {
        VolumeJob volume = attached(provisioned(job()));
        control().inject(Fault.once("compute.patchDisk", new Effect.FailBuild(AzureFixture.RETRYABLE)));

        volumes().grow(volume.withSize(30));
        letTimePass();

        assertThat(categoryOf(failureOf(() -> disk(volume)))).isEqualTo(Category.TRANSIENT);
        assertThat(disk(volume).condition()).isEqualTo(KeptVolumes.Condition.SETTLED);
        volumes().grow(volume.withSize(30));
        letTimePass();
        assertThat(dataVolumeSizes()).containsExactly(30);
    }

    @Test
    void aVolumeThatHasLostItsMarkIsNotDeleted() {
        Job job = provisioned(job());
        VolumeJob volume = attached(job);
        removeFully(job);
        control().perform(new AzureAct.SetTags(volume.id(), Map.of()));

        CloudException refusal = failureOf(() -> volumes().delete(volume, warrant(DeleteReason.DESTROY_VOLUME)));
        letTimePass();

        assertThat(refusal.error().code()).isEqualTo(Finding.NOT_OURS.code());
        assertThat(dataVolumeSizes()).containsExactly(20);
    }

    @Test
    void aVolumeBeyondTheQuotaIsRefusedUnderANameThatTheHeadroomHas() {
        Job job = provisioned(job());
        control().set(AzureSettings.DISKS, 0);

        CloudException refusal = failureOf(() -> attached(job));

        String resource = diagnosis(refusal.error()).limit().resource();
        assertThat(refusal.outcome()).isEqualTo(Outcome.NONE);
        assertThat(cloud.headroom(Set.of(resource))).containsEntry(resource, 0L);
    }

    @ParameterizedTest
    @CsvSource({"'', web", "web, ''"})
    void theSecurityGroupChangesAndTheRestOfTheNicStays(String before, String after) {
        String keys = plainMachine() + ", publicIp: true, azure: {backendPools: front/web}, securityGroups: ";
        Job job = provisioned(job(keys + "[" + before + "]"));
        Instance instance = listed(job).instance();
        Job changed = job.withSpec(spec(keys + "[" + after + "]"));

        assertThat(cloud.adjustments().orElseThrow().setSecurityGroups(changed)).isFalse();
        letTimePass();
        assertThat(cloud.adjustments().orElseThrow().setSecurityGroups(changed)).isTrue();

        assertThat(control().ledger().nics())
                .singleElement()
                .returns(after, AzureLedger.NicEntry::securityGroup)
                .returns(List.of("web"), AzureLedger.NicEntry::backendPools);
        assertThat(listed(job).instance()).isEqualTo(instance);
        removeFully(job);
        assertThat(control().ledger().nothingLeft()).isTrue();
    }

    private AzureLedger.VmEntry vm(String id) {
        return control().ledger().vms().stream()
                .filter(vm -> vm.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private AzureLedger.DiskEntry keptDisk() {
        return control().ledger().disks().stream()
                .filter(disk -> !disk.root())
                .findFirst()
                .orElseThrow();
    }
}
