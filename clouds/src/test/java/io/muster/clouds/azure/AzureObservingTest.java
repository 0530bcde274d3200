package io.muster.clouds.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Finding;
import io.muster.core.json.Json;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AzureObservingTest extends AzureFixture {
    @Test
    void manyMachinesCostThreeLists() {
        IntStream.range(0, 10).forEach(any -> requested(job()));
        letTimePass();
        Map<String, Long> before = control().calls();

        assertThat(cloud.list(INSTALLATION, Set.of())).hasSize(10).allSatisfy(sighting -> {
            assertThat(sighting.condition()).isEqualTo(Sighting.Condition.RUNNING);
            assertThat(sighting.instance().privateAddress()).startsWith("127.30.0.");
        });
        assertThat(callsSince(before).values().stream().reduce(0L, Long::sum)).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "Succeeded, deallocated, STOPPED, deallocated",
        "Succeeded, stopped, IDLE, stopped",
        "Updating, deallocating, SWITCHING, updating",
        "Updating, starting, SWITCHING, updating",
        "Succeeded, hovering, UNRECOGNISED, hovering",
        "Succeeded, '', UNREACHABLE, unknown",
        "Updating, running, RUNNING, updating",
        "Creating, running, STARTING, creating",
        "Deleting, running, GONE, deleting",
        "Pondering, running, UNRECOGNISED, pondering"
    })
    void bothStatesTogetherGiveTheConditionAndNoneOfTheseIsComplete(
            String provisioning, String power, Sighting.Condition condition, String state) {
        Job job = provisioned(PLAIN);
        control().perform(new AzureAct.SetVmState(vm().name(), provisioning, power));

        assertThat(found(job))
                .extracting(Sighting::condition, each -> each.instance().state())
                .containsExactly(condition, state);
        assertThat(cloud.finish(job, found(job))).isEmpty();
    }

    @Test
    void labelsChangeOnEveryPartAndOtherPeoplesTagsStay() {
        Job job = provisioned(PLAIN + ", publicIp: true, labels: {Team: shop, old: x}");
        Map<String, String> tags = new HashMap<>(vm().tags());
        tags.put("costCentre", "7");
        control().perform(new AzureAct.SetTags(vm().id(), tags));

        cloud.relabel(job, job.spec().labels(), Map.of("team", "search"));

        AzureLedger ledger = control().ledger();
        assertThat(List.of(
                        vm().tags(),
                        ledger.nics().get(0).tags(),
                        ledger.disks().get(0).tags(),
                        ledger.publicIps().get(0).tags()))
                .allSatisfy(each -> assertThat(each)
                        .containsEntry("team", "search")
                        .containsKey("muster-token")
                        .doesNotContainKeys("Team", "old"));
        assertThat(vm().tags()).containsEntry("costCentre", "7");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void labelsAreNotSaidToBeChangedOnAVmThatIsAbsent(boolean partsStay) {
        Job job = provisioned(PLAIN + ", publicIp: true");
        control().perform(new AzureAct.VanishVm(vm().name(), partsStay));
        AzureLedger before = control().ledger();

        CloudError error = failureOf(() -> cloud.relabel(job, Map.of(), Map.of("team", "search")))
                .error();

        assertThat(error.code()).isEqualTo(Finding.NOT_FOUND.code());
        assertThat(control().ledger()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "quota.cores, cores",
        "quota.familyCores, standardBSFamily",
        "quota.virtualMachines, virtualMachines",
        "quota.publicIps, PublicIPAddresses"
    })
    void aQuotaHasOneNameInTheRefusalTheDemandAndTheHeadroom(String setting, String resource) {
        control().configure(Json.MAPPER.createObjectNode().put(setting, 0));
        Job job = job(PLAIN + ", publicIp: true");

        Diagnosis diagnosis = diagnosis(failureOf(() -> complete(created(job))).error());

        assertThat(diagnosis.limit().resource()).isEqualTo(resource);
        assertThat(job.launch().demand()).containsKey(resource);
        assertThat(cloud.headroom(Set.of(resource))).containsEntry(resource, 0L);
    }

    @Test
    void headroomIsTheLimitLessWhatIsUsedHoweverTheFamilyIsSpelled() {
        provisioned(PLAIN);

        assertThat(cloud.headroom(Set.of("Standard BS Family")))
                .containsEntry("cores", 398L)
                .containsEntry("Standard BS Family", 398L);
    }

    @Test
    void computesThrottlingIsReportedWithItsRetryAfter() {
        Job job = provisioned(PLAIN);

        CloudError error = failureOf(() -> IntStream.range(0, 40).forEach(any -> found(job)))
                .error();

        assertThat(diagnosis(error).category()).isEqualTo(Category.THROTTLED);
        assertThat(error.retryAfter()).isPositive();
    }

    @Test
    void linksToAnotherServerAreNotFollowed() {
        // The simulator's OpenStack side counts any request that reaches it.
        String elsewhere = simulator.openStackUrl() + "/next";
        control()
                .inject(Fault.once(
                        "compute.listVms",
                        new Effect.Answer(200, "{\"value\": [], \"nextLink\": \"" + elsewhere + "\"}")));
        assertThat(failureOf(() -> cloud.list(INSTALLATION, Set.of())).error().code())
                .isEqualTo(Finding.MALFORMED_REPLY.code());

        Job job = provisioned(PLAIN);
        control()
                .inject(Fault.once(
                        "compute.deleteVm", new Effect.Answer(202, Map.of("Azure-AsyncOperation", elsewhere), "")));
        removeFully(job);

        assertThat(simulator.openStack().calls()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({", 1", "ignored, 2", "refused, 2"})
    void powerStatesComeWithTheGroupsListOrElseFromTheSubscriptions(String quirk, long lists) {
        control().set(AzureSettings.EXPAND, Stream.ofNullable(quirk).toList());
        Job job = provisioned(PLAIN);
        control().perform(new AzureAct.SetVmState(vm().name(), "Succeeded", "deallocated"));

        assertThat(listed(job).instance().state()).isEqualTo("deallocated");
        assertThat(callsDuring(() -> listed(job))).containsEntry("compute.listVms", lists);
    }

    @Test
    void aMachineHasItsHostNameAndBothAddresses() {
        Job job = provisioned(PLAIN + ", publicIp: true");
        AzureLedger ledger = control().ledger();

        assertThat(listed(job).instance().hostname()).isEqualTo(job.name());
        assertThat(listed(job).instance().allAddresses())
                .containsExactly(
                        ledger.nics().get(0).address(),
                        ledger.publicIps().get(0).address())
                .allMatch(address -> address.matches("127\\.3[01]\\..*"));
    }
}
