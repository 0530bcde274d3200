package io.muster.clouds.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.control.AzureSettings;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AzureResolvingTest extends AzureFixture {
    private static final String BY_HARDWARE = PLAIN.replace("Standard_B2s", "{cores: 2, memoryGb: 4}");

    @ParameterizedTest
    @CsvSource({"base, false", "shared/base/1.0.0, false", "vendor:appliance:paid:1.0.0, true"})
    void anImageOfAnyKindBuildsAndIsMissedOnceItIsDeleted(String name, boolean plan) {
        String image = control().perform(new AzureAct.AddImage(name, false, plan));
        Job job = provisioned(PLAIN.replace(UBUNTU, image));

        assertThat(vm().image()).isEqualTo(name);
        assertThat(cloud.hasImage(job.launch().imageId())).isTrue();
        control().perform(new AzureAct.DeleteImage(name));
        assertThat(cloud.hasImage(job.launch().imageId())).isFalse();
        removeFully(job);
        assertThat(control().ledger().nothingLeft()).isTrue();
    }

    @Test
    void latestIsFrozenToTheHighestVersionByNumber() {
        String newest = control().perform(new AzureAct.AddImage("shared/base/1.10.0", false, false));
        control().perform(new AzureAct.AddImage("shared/base/1.9.0", false, false));
        Job job = job();
        control().perform(new AzureAct.AddImage("Canonical:ubuntu-24_04-lts:server:25.0.0", false, false));

        complete(created(job));

        assertThat(vm().image()).endsWith(":24.04.10");
        assertThat(job(PLAIN.replace(UBUNTU, newest.replace("/versions/1.10.0", "")))
                        .launch()
                        .imageId())
                .isEqualTo(newest);
    }

    @Test
    void aSubnetIsFoundByAnyOfItsNamesUnlessTwoShareIt() {
        String id = control().perform(new AzureAct.AddNetwork("edge", "private", "10.9.0.0/24"));

        assertThat(Stream.of("edge", "EDGE/private", id, id.replace("/subnets/private", "")))
                .allSatisfy(name -> assertThat(
                                job(PLAIN.replace("private", name)).launch().ids())
                        .containsEntry("subnet", id));
        assertThat(failureOf(this::job).error().code()).isEqualTo(Finding.AMBIGUOUS_NAME.code());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Standard_B2s | Standard_B3s | MISSING | did you mean
            Standard_B2s | Standard_E4s_v5, zone: 1 | CAPACITY | NotAvailableForSubscription
            Standard_B2s | Standard_B2s, zone: 4 | CAPACITY | zone 4 of westus2
            server:latest | desktop:latest | MISSING | no image
            server:latest | server:1.2.3 | MISSING | no image
            Canonical:ubuntu-24_04-lts:server | MicrosoftWindowsServer:WindowsServer:2022-datacenter-g2 | MISSING | is for Windows
            private | main/privat | MISSING | did you mean `main/private`
            private | private, securityGroups: db | MISSING | no security group
            private | private, azure: {backendPools: front/api} | MISSING | no backend pool
            """)
    void whatCannotBeHadIsFoundOutBeforeAnyWrite(String good, String bad, Category category, String words) {
        CloudError error = failureOf(() -> job(PLAIN.replace(good, bad))).error();

        assertThat(error.message()).contains(words);
        assertThat(diagnosis(error).category()).isEqualTo(category);
    }

    @Test
    void aFleetCostsOneLookupOfEachName() {
        job();
        Map<String, Long> once = control().calls();

        job();

        assertThat(control().calls()).isEqualTo(once);
    }

    @Test
    void coresAndMemoryGiveTheOrdinarySizesThatBootTheImageSmallestFirst() {
        assertThat(cloud.sizes().orElseThrow().fitting(spec(BY_HARDWARE)))
                .containsExactly(
                        "Standard_F2s_v2", "Standard_B2s", "Standard_D2s_v5", "Standard_D4s_v5", "Standard_E4s_v5");
        assertThat(cloud.sizes().orElseThrow().fitting(spec(BY_HARDWARE + ", zone: 1")))
                .doesNotContain("Standard_E4s_v5");
    }

    @Test
    void theNextSizeThatFitsIsBuiltWhenTheFirstHasNoCapacity() {
        control().set(AzureSettings.FULL_SIZES, List.of("Standard_F2s_v2"));
        Job first = requested(job(BY_HARDWARE));
        letTimePass();
        assertThat(diagnosis(found(first).fault()).category()).isEqualTo(Category.CAPACITY);
        removeFully(first);

        Placement next = first.spec()
                .choices()
                .withSizes(cloud.sizes().orElseThrow().choose(first.spec()))
                .placementsExcept(List.of(first.launch().placement()))
                .get(0);
        complete(created(new Job(
                INSTALLATION,
                new UUID(9, 9).toString(),
                first.name(),
                first.spec(),
                cloud.resolve(first.spec(), next),
                null,
                first.secrets())));

        assertThat(vm())
                .returns("Standard_B2s", AzureLedger.VmEntry::size)
                .returns("running", AzureLedger.VmEntry::powerState);
    }
}
