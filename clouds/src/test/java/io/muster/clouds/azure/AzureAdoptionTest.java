package io.muster.clouds.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.core.event.Instance;
import io.muster.core.event.Traits;
import io.muster.core.spec.Secret;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.VolumeJob;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AzureAdoptionTest extends AzureFixture {
    private static final String TOKEN = new UUID(1, 1).toString();

    @ParameterizedTest
    @EnumSource(names = {"PARTS_ELSEWHERE", "IN_OTHER_GROUP"})
    void onlyTheVmIsTaggedAndADestroyLeavesWhatAzureLeaves(AzureAct.Oddity oddity) {
        String id = make("Old_Ledger", oddity);
        AzureLedger before = control().ledger();
        assertThat(adoption().inspect(id).orElseThrow().traits().disks())
                .extracting(Traits.Disk::root, Traits.Disk::goesWithInstance)
                .containsExactly(tuple(true, true), tuple(false, false));

        Job job = adopt(id.toUpperCase(Locale.ROOT));
        cloud.relabel(job, Map.of(), Map.of("tier", "db"));

        assertThat(vm().tags()).containsEntry("owner", "finance").containsEntry("tier", "db");
        assertThat(control().ledger().nics()).isEqualTo(before.nics());
        assertThat(control().ledger().disks()).isEqualTo(before.disks());
        assertThat(adoption().all())
                .extracting(Adoption.Candidate::id, Adoption.Candidate::state)
                .containsExactly(tuple(job.instanceId(), "running"));
        assertThat(listed(job).instance())
                .returns(job.instanceId(), Instance::id)
                .returns("Old-Ledger", Instance::hostname)
                .returns(List.of(before.nics().get(0).address()), Instance::allAddresses);

        removeFully(job);

        assertThat(control().ledger().vms()).isEmpty();
        assertThat(control().ledger().nics()).hasSize(1);
        assertThat(control().ledger().disks())
                .extracting(AzureLedger.DiskEntry::sizeGb)
                .containsExactly(64);
        assertThat(control().calls()).doesNotContainKeys("network.deleteNic", "compute.deleteDisk");
    }

    @Test
    void aVmOfAnotherGroupIsListedAgainAfterARestartOnceItHasBeenRead() {
        Job job = adopt(make("ledger", AzureAct.Oddity.IN_OTHER_GROUP));
        restart();

        assertThat(found(job).condition()).isEqualTo(Sighting.Condition.RUNNING);
        assertThat(listed(job).condition()).isEqualTo(Sighting.Condition.RUNNING);

        adoption().unmark(job);
        assertThat(cloud.list(INSTALLATION, Set.of())).isEmpty();
        assertThat(callsDuring(() -> cloud.list(INSTALLATION, Set.of()))).containsEntry("compute.listVms", 1L);
    }

    @Test
    void anotherAccountsVmInThatGroupIsNotListedAndShowsItsToken() {
        adopt(make("ledger", AzureAct.Oddity.IN_OTHER_GROUP));
        String other = make("theirs", AzureAct.Oddity.IN_OTHER_GROUP);
        control()
                .perform(new AzureAct.SetTags(
                        other,
                        Map.of(
                                "muster-installation",
                                INSTALLATION,
                                "muster-token",
                                "their-token",
                                "muster-vm",
                                "theirs")));

        assertThat(cloud.list(INSTALLATION, Set.of()))
                .extracting(Sighting::token)
                .containsExactly(TOKEN);
        assertThat(adoption().inspect(other).orElseThrow().candidate().token()).isEqualTo("their-token");
    }

    @Test
    void aGroupThatIsClosedDoesNotHideTheAccountsOwnMachines() {
        Job own = provisioned(PLAIN);
        adopt(make("ledger", AzureAct.Oddity.IN_OTHER_GROUP));
        control()
                .inject(new Fault(
                        "network.listNics",
                        1,
                        1,
                        new Effect.Answer(403, "{\"error\": {\"code\": \"AuthorizationFailed\"}}")));

        assertThat(cloud.list(INSTALLATION, Set.of()))
                .extracting(Sighting::token)
                .containsExactly(own.token());
    }

    @Test
    void aVmOfTheSameNameInTheAccountsGroupIsLeftAlone() {
        String namesake = make("ledger");
        Job job = adopt(make("ledger", AzureAct.Oddity.IN_OTHER_GROUP));

        removeFully(job);

        assertThat(vm())
                .returns(namesake, AzureLedger.VmEntry::id)
                .returns(Map.of("owner", "finance"), AzureLedger.VmEntry::tags);
    }

    @Test
    void aVmThatHasTheNameOfOneJustDestroyedIsListedAsRunning() {
        removeFully(adopt(make("ledger")));

        Job job = adopt(control()
                .perform(new AzureAct.MakeVm("ledger", Map.of(), 0, List.of(AzureAct.Oddity.PARTS_ELSEWHERE))));

        assertThat(listed(job).condition()).isEqualTo(Sighting.Condition.RUNNING);
    }

    @Test
    void aVmOfAnotherGroupTakesAKeptVolumeAndIsNamedAsItsHolder() {
        Job job = adopt(make("Ledger", AzureAct.Oddity.IN_OTHER_GROUP));
        KeptVolumes volumes = cloud.keptVolumes().orElseThrow();
        VolumeJob volume =
                new VolumeJob(INSTALLATION, new UUID(2, 2).toString(), job.name(), "data", "1", 20, null, null);

        volumes.create(volume);
        letTimePass();
        volumes.attach(job, volume);
        letTimePass();

        assertThat(volumes.find(volume).orElseThrow().holders()).containsExactly(job.instanceId());
        assertThat(control().ledger().disks())
                .extracting(AzureLedger.DiskEntry::vm)
                .hasSize(3)
                .containsOnly("Ledger");
    }

    @ParameterizedTest
    @CsvSource({"IN_SCALE_SET, scale set", "IN_OTHER_LOCATION, eastus"})
    void aVmThatMusterCannotLookAfterIsRefusedAndNotOffered(AzureAct.Oddity oddity, String reason) {
        make("ledger", oddity);

        assertThat(failureOf(() -> adoption().inspect("ledger"))).hasMessageContaining(reason);
        assertThat(adoption().all()).isEmpty();
    }

    @Test
    void aVmOfAnotherSubscriptionIsRefusedWithoutACall() {
        String id = "/subscriptions/other/resourceGroups/fleet/providers/Microsoft.Compute/virtualMachines/ledger";

        assertThat(failureOf(() -> adoption().inspect(id))).hasMessageContaining("another subscription");
        assertThat(control().calls()).isEmpty();
    }

    @Test
    void aVmWithoutBootDiagnosticsSaysHowToGetASerialLog() {
        Job job = adopt(make("ledger"));

        assertThat(failureOf(() -> cloud.console().orElseThrow().read(job)))
                .hasMessageContaining("az vm boot-diagnostics enable");
    }

    private String make(String name, AzureAct.Oddity... oddities) {
        return control().perform(new AzureAct.MakeVm(name, Map.of("owner", "finance"), 64, List.of(oddities)));
    }

    private Job adopt(String id) {
        Adoption.Found found = adoption().inspect(id).orElseThrow();
        Job job = new Job(
                INSTALLATION,
                TOKEN,
                "legacy",
                spec("adopt: '" + id + "'"),
                found.launch(),
                found.instance().id(),
                Secret::sealed);
        adoption().mark(job);
        return job;
    }

    private Adoption adoption() {
        return cloud.adoption().orElseThrow();
    }
}
