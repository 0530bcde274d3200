package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.azure.network.Nics;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AzureVmTest extends AzureFixture {
    @Test
    void aVmIsCreatingUntilItsOperationSucceedsAndNeverShowsItsSecrets() {
        Response created = create("web");
        String operation = created.header("Azure-AsyncOperation");

        assertThat(created.status()).isEqualTo(201);
        assertThat(created.header("Retry-After")).isEqualTo("1");
        assertThat(created.raw().body()).doesNotContain("Long-enough-1", "aGk=", "instanceView");
        assertThat(created.text("/properties/storageProfile/imageReference/exactVersion"))
                .isEqualTo("24.04.10");
        assertThat(get(operation).text("/status")).isEqualTo("InProgress");
        settle();
        assertThat(get(operation).text("/status")).isEqualTo("Succeeded");
        assertThat(statuses("WEB")).containsExactly("ProvisioningState/succeeded", "PowerState/running");
    }

    @Test
    void aFailedOperationAnswers200AndLeavesAFailedVmThatReapplyRepairs() {
        cloud.inject(Fault.once("compute.putVm", new Effect.FailBuild("RetryableError: A retryable error occurred.")));
        String operation = create("web").header("Azure-AsyncOperation");
        assertRefused(send("POST", Kind.VM.id("web") + "/reapply", ""), 409, "OperationNotAllowed");
        settle();

        assertRefused(get(operation), 200, "RetryableError");
        assertThat(statuses("web")).containsExactly("ProvisioningState/failed/RetryableError");
        assertThat(send("POST", Kind.VM.id("web") + "/reapply", "").status()).isEqualTo(202);
        settle();
        assertThat(statuses("web")).contains("PowerState/running");
        assertThat(cloud.ledger().created())
                .containsEntry("virtualMachines", 1L)
                .containsEntry("disks", 1L);
    }

    @Test
    void theNameIsTheKeyAndSomePropertiesAreFixed() {
        create("web");
        String body = vm("web", "Delete");

        assertThat(send("PUT", Kind.VM.id("web"), body).status()).isEqualTo(200);
        assertRefused(send("PUT", Kind.VM.id("web"), body, "If-None-Match", "*"), 412, "PreconditionFailed");
        assertRefused(send("PUT", Kind.VM.id("web"), body.replace("['1']", "['2']")), 409, "PropertyChangeNotAllowed");
        assertThat(cloud.ledger().vms()).hasSize(1);
    }

    @Test
    void aDeleteCancelsTheCreateRefusesUpdatesAndTakesOnlyWhatWasMarkedToGo() {
        String creating = create("web").header("Azure-AsyncOperation");
        putNic("db", SUBNET);
        send("PUT", Kind.VM.id("db"), vm("db", "Detach"));

        String location = delete(Kind.VM, "web").header("Location");
        delete(Kind.VM, "db");

        assertThat(get(creating).text("/status")).isEqualTo("Canceled");
        assertThat(get(location).status()).isEqualTo(202);
        assertThat(send("PUT", Kind.VM.id("web"), vm("web", "Delete")).text("/error/message"))
                .contains("marked for deletion");
        settle();
        assertThat(get(location).status()).isEqualTo(200);
        assertThat(delete(Kind.VM, "web").status()).isEqualTo(204);
        assertThat(cloud.ledger().nics()).extracting(AzureLedger.NicEntry::id).containsExactly(Kind.NIC.id("db"));
        assertRefused(send("PUT", Kind.VM.id("db"), vm("db", "Detach")), 409, "ConflictingUserInput");
    }

    @Test
    void aPutThatIsRefusedForQuotaStillReservesItsNic() {
        cloud.set(AzureSettings.NIC_RESERVATION, Duration.ofMinutes(3));
        cloud.set(AzureSettings.CORES, 1);

        assertThat(create("web").text("/error/message"))
                .contains("Total Regional Cores quota", "Current Limit: 1, Current Usage: 0");

        clock.advance(Duration.ofSeconds(179));
        assertRefused(delete(Kind.NIC, "web"), 400, "NicReservedForAnotherVm");
        settle();
        assertThat(delete(Kind.NIC, "web").status()).isEqualTo(202);
    }

    @Test
    void aNicOrDiskInUseCannotBeDeleted() {
        create("web");

        assertRefused(delete(Kind.NIC, "web"), 400, "NicInUse");
        assertRefused(delete(Kind.DISK, "web-os"), 409, "OperationNotAllowed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Standard_B2s | Standard_X9 | 400 | InvalidParameter
            Standard_B2s | Standard_E4s_v5 | 409 | SkuNotAvailable
            'latest' | '1.2.3' | 404 | PlatformImageNotFound
            'ops' | 'root' | 400 | InvalidParameter
            Long-enough-1 | short | 400 | InvalidParameter
            aGk= | ? | 400 | InvalidParameter
            'team' | 'a/b' | 400 | InvalidTagNameCharacters
            'westus2' | 'mars' | 400 | LocationNotAvailableForResourceType
            'createOption' | 'diskSizeGB': 8, 'createOption' | 409 | OperationNotAllowed
            {'location' | ['location' | 400 | InvalidRequestContent
            """)
    void aBadVmIsRefusedAndMakesNothing(String good, String bad, int status, String code) {
        putNic("web", SUBNET);

        assertRefused(send("PUT", Kind.VM.id("web"), vm("web", "Delete").replace(good, bad)), status, code);
        assertThat(cloud.ledger().created())
                .containsEntry("virtualMachines", 0L)
                .containsEntry("disks", 0L);
    }

    @Test
    void aNetworkThatIsBeingUpdatedRefusesNicsAndFailsVms() {
        putNic("web", SUBNET);
        cloud.perform(new AzureAct.UpdateNetwork("main", Duration.ofSeconds(5)));

        assertRefused(putNic("db", SUBNET), 429, "RetryableError");
        send("PUT", Kind.VM.id("web"), vm("web", "Delete"));
        clock.advance(Duration.ofSeconds(5));
        assertThat(statuses("web")).containsExactly("ProvisioningState/failed/RetryableError");
        assertThat(putNic("db", SUBNET).status()).isEqualTo(201);
    }

    @Test
    void aSubnetKeepsFiveAddressesBack() {
        String tiny = cloud.perform(new AzureAct.AddNetwork("edge", "tiny", "10.9.0.0/29"));

        assertThat(Stream.of("a", "b", "c").map(name -> putNic(name, tiny).text(Nics.IP + "/privateIPAddress")))
                .containsExactly("10.9.0.4", "10.9.0.5", "10.9.0.6");
        assertRefused(putNic("d", tiny), 400, "SubnetIsFull");
    }

    @Test
    void aSubnetsPrefixMayHaveNoHostBits() {
        assertThatThrownBy(() -> cloud.perform(new AzureAct.AddNetwork("edge", "odd", "10.9.0.4/29")))
                .hasMessageContaining("no host bits");
    }
}
