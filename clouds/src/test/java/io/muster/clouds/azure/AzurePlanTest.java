package io.muster.clouds.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.clouds.common.PlanContract;
import io.muster.core.api.Plan;
import io.muster.core.api.Plan.Action;
import io.muster.core.spec.CloudKind;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.azure.Azure;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.control.CloudControl;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AzurePlanTest extends PlanContract {
    @Override
    protected CloudKind kind() {
        return new CloudKind("azure");
    }

    @BeforeEach
    void addImage() {
        control().perform(new AzureAct.AddImage("Acme:linux:golden:1.0.0", false, false));
    }

    @Override
    protected String plainMachine() {
        return "image: Acme:linux:golden:1.0.0, size: Standard_B2s, network: private, sshKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 ops";
    }

    @Override
    protected CloudControl<AzureLedger, AzureAct> control() {
        return simulator.control(Azure.KIND);
    }

    @Override
    protected void deleteImage(Job job) {
        control().perform(new AzureAct.DeleteImage("Acme:linux:golden:1.0.0"));
    }

    /** Its NIC stays, and must not be taken for the VM. */
    @Override
    protected void deleteInstance(Job job) {
        control().perform(new AzureAct.VanishVm(control().ledger().vms().get(0).name(), true));
    }

    @Override
    protected void changePassword() {
        control().set(AzureSettings.CLIENT_SECRET, "another");
    }

    @Test
    void aMissingSizeOrSubnetIsNamed() {
        assertMissing("size: Standard_B9s", "Standard_B9s");
        assertMissing("network: privat", "privat");
    }

    @Test
    void aZoneThatIsNotOfferedIsPassedOver() {
        assertThat(only(plan(entry("web", "size: Standard_E4s_v5, zone: ['1', '2']"))))
                .returns(Action.CREATE, Plan.Entry::action)
                .returns("2", Plan.Entry::zone);
    }

    @Test
    void machinesBeyondTheQuotaWait() {
        control().set(AzureSettings.CORES, 4);

        Plan plan = plan(entry("web", 3));

        assertThat(plan.machines())
                .extracting(Plan.Entry::action)
                .containsExactly(Action.CREATE, Action.CREATE, Action.WAIT);
        assertThat(plan.shortfalls())
                .extracting(Plan.Shortfall::needed, Plan.Shortfall::free)
                .containsExactly(tuple(6L, 4L));
    }

    @Test
    void anIdIsCheckedToo() {
        String subnet = job().launch().ids().get("subnet");

        assertFine("network: '" + subnet + "'");
        assertMissing("network: '" + subnet + "x'", subnet + "x");
    }

    @Test
    void everyMistakeIsNamedAtOnce() {
        assertAllMissing(
                "size: Standard_B9s, image: Acme:linux:goldn:1.0.0, network: privat, securityGroups: [wbe], azure: {backendPools: [front/pol]}",
                "Standard_B9s",
                "goldn",
                "`privat`",
                "wbe",
                "pol");
    }

    @Test
    void coresAndMemoryArePlannedAsTheSmallestSizeThatFits() {
        assertThat(only(plan(entry("web", "size: {cores: 4, memoryGb: 8}"))))
                .returns(Action.CREATE, Plan.Entry::action)
                .returns("Standard_D4s_v5", Plan.Entry::size);
        assertMissing("size: {cores: 64, memoryGb: 8}", "no size");
    }

    @Test
    void anAdoptionIsPlannedFromTheVmItself() {
        control().perform(new AzureAct.MakeVm("ledger", Map.of(), 0, List.of()));
        String adopting = "{name: old, account: " + account() + ", adopt: ";

        assertThat(only(plan(adopting + "ledger, network: private, image: " + AzureFixture.UBUNTU + "}")))
                .returns(Action.ADOPT, Plan.Entry::action)
                .returns("Standard_B2s", Plan.Entry::size)
                .returns(List.of(), Plan.Entry::warnings);
        assertThat(only(plan(adopting + "ledger, size: Standard_B1s}")).warnings())
                .singleElement()
                .asString()
                .contains("another size");
        assertThat(only(plan(adopting + "nonesuch}")).action()).isEqualTo(Action.FAIL);
    }
}
