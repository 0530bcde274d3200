package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.control.AzureSettings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AzureLifeTest extends AzureFixture {
    private static final String VM = Kind.VM.id("web");
    private static final String DISK = Kind.DISK.id("data");

    @BeforeEach
    void createVm() {
        putNic("web", SUBNET);
        send(
                "PUT",
                VM,
                vm("web", "Delete")
                        .replace(
                                "'hardwareProfile'",
                                "'diagnosticsProfile': {'bootDiagnostics': {'enabled': true}}, 'hardwareProfile'"));
        settle();
    }

    @Test
    void onlyADeallocatedVmNeedsAHostAndItsStartFailsAfterItWasAccepted() {
        cloud.set(AzureSettings.FULL_ZONES, List.of("1"));
        carryOut("powerOff");
        carryOut("start");
        assertThat(statuses("web")).contains("PowerState/running");

        carryOut("deallocate");
        assertRefused(send("POST", VM + "/restart", ""), 409, "OperationNotAllowed");
        carryOut("start");

        assertThat(statuses("web"))
                .containsExactly("ProvisioningState/failed/ZonalAllocationFailed", "PowerState/deallocated");
    }

    @Test
    void anAttachedDiskCannotBeDeletedOrShrunkAndOutlivesItsVm() {
        send(
                "PUT",
                DISK,
                "{'location': 'westus2', 'zones': ['1'], 'properties': {'diskSizeGB': 20, 'creationData': {'createOption': 'Empty'}}}");
        settle();
        send("POST", VM + "/attachDetachDataDisks", "{'dataDisksToAttach': [{'diskId': '" + DISK + "'}]}");
        settle();

        assertThat(get(DISK).text("/managedBy")).isEqualToIgnoringCase(VM).contains("/FLEET/");
        assertRefused(delete(Kind.DISK, "data"), 409, "OperationNotAllowed");
        assertRefused(send("PATCH", DISK, "{'properties': {'diskSizeGB': 10}}"), 400, "BadRequest");
        assertRefused(send("PATCH", DISK, "{'properties': {'diskSizeGB': 5000}}"), 409, "OperationNotAllowed");
        delete(Kind.VM, "web");
        settle();
        assertThat(cloud.ledger().disks()).extracting(AzureLedger.DiskEntry::id).containsExactly(DISK);
    }

    @Test
    void theSerialLogsLinkTakesNoToken() {
        String link = send("POST", VM + "/retrieveBootDiagnosticsData", "").text("/serialConsoleLogBlobUri");

        assertThat(link).contains("sig=");
        assertThat(get(link).status()).isEqualTo(401);
    }

    @Test
    void aNicIsNotReplacedUnderAnOldEtag() {
        Response nic = get(Kind.NIC.id("web"));

        assertRefused(
                send("PUT", Kind.NIC.id("web"), nic.raw().body(), "If-Match", "W/\"old\""), 412, "PreconditionFailed");
        assertThat(send("PUT", Kind.NIC.id("web"), nic.raw().body(), "If-Match", nic.text("/etag"))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void anotherToolsVmMayHaveTheSameNameInAnotherGroupAndLeavesItsNicAndDataDisk() {
        cloud.perform(new AzureAct.MakeVm("db", Map.of(), 0, List.of()));
        String id = cloud.perform(new AzureAct.MakeVm("db", Map.of(), 64, List.of(AzureAct.Oddity.IN_OTHER_GROUP)));
        assertThat(get(id.replace("/db", "")).at("/value").size()).isEqualTo(1);

        send("DELETE", id, "");
        settle();

        assertThat(cloud.ledger().vms())
                .extracting(AzureLedger.VmEntry::id)
                .containsExactlyInAnyOrder(VM, Kind.VM.id("db"));
        assertThat(cloud.ledger().nics()).hasSize(3);
        assertThat(cloud.ledger().disks())
                .filteredOn(disk -> disk.vm().isEmpty())
                .extracting(AzureLedger.DiskEntry::sizeGb)
                .containsExactly(64);
    }

    private void carryOut(String action) {
        assertThat(send("POST", VM + "/" + action, "").status()).isEqualTo(202);
        settle();
    }
}
