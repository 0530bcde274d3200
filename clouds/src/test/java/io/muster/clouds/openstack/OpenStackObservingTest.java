package io.muster.clouds.openstack;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenStackObservingTest extends OpenStackFixture {
    private static final String LIST = "nova.listServers";

    @ParameterizedTest
    @CsvSource({
        "SHUTOFF, STOPPED",
        "SHELVED, STOPPED",
        "PAUSED, IDLE",
        "HARD_REBOOT, SWITCHING",
        "MIGRATING, RUNNING",
        "UNKNOWN, UNREACHABLE",
        "SOFT_DELETED, GONE",
        "HIBERNATING, UNRECOGNISED"
    })
    void eachStatusHasItsCondition(String status, Sighting.Condition condition) {
        Job job = running(job());
        control().perform(new OpenStackAct.SetServerStatus(job.instanceId(), status));

        Sighting sighting = cloud.find(job).orElseThrow();

        assertThat(sighting.condition()).isEqualTo(condition);
        assertThat(sighting.instance().state()).isEqualTo(status);
    }

    @Test
    void aServerThatIsBeingDeletedIsGone() {
        Job job = running(job());
        remove(job);

        assertThat(onlyServer().status()).isEqualTo("ACTIVE");
        assertThat(cloud.find(job).orElseThrow().condition()).isEqualTo(Sighting.Condition.GONE);
    }

    @Test
    void theFaultThatListsLeaveOutIsFetchedOnce() {
        running(job("image: base, size: unplaceable"));

        cloud.list(INSTALLATION, Set.of());
        CloudError fault = cloud.list(INSTALLATION, Set.of()).get(0).fault();

        assertThat(fault.status()).isNull();
        assertThat(diagnosis(fault).category()).isEqualTo(Category.CAPACITY);
        assertThat(control().calls("nova.showServer")).isEqualTo(1);
    }

    @Test
    void aServerIsFoundByItsIdWithoutItsTags() {
        Job job = running(job());
        answerOnce(
                "nova.showServer",
                200,
                "{'server': {'id': '" + job.instanceId() + "', 'status': 'ACTIVE', 'tags': []}}");

        assertThat(cloud.find(job).orElseThrow().token()).isEqualTo(job.token());
    }

    @Test
    void onlyNovasOwn404MeansThatAServerIsGone() {
        Job job = running(job());
        answerOnce("nova.showServer", 404, "<html><h1>Not Found</h1></html>");
        assertThat(categoryOf(failureOf(() -> cloud.find(job)))).isEqualTo(Category.TRANSIENT);

        control().perform(new OpenStackAct.VanishServer(job.instanceId()));
        assertThat(cloud.find(job)).isEmpty();
    }

    @Test
    void tagsThatMatchOnlyInAnotherCaseAreSomebodyElses() {
        Job job = job();
        List<String> tags = Marks.of(job).tags().stream()
                .map(tag -> tag.toUpperCase(Locale.ROOT))
                .toList();
        control().perform(new OpenStackAct.AddServer(job.name(), tags, Map.of()));

        assertThat(cloud.list(INSTALLATION, Set.of())).isEmpty();
        assertThat(cloud.find(job)).isEmpty();
        assertThat(remove(job)).isFalse();
        assertThat(onlyServer().taskState()).isNull();
    }

    @Test
    void aFewTokensAreAskedForByName() {
        List<Job> jobs = Stream.generate(() -> created(job())).limit(6).toList();
        control().set(OpenStackSettings.PAGE_SIZE, 2);

        assertThat(callsDuring(() -> assertThat(
                                cloud.list(INSTALLATION, Set.of(jobs.get(2).token())))
                        .hasSize(1)))
                .isEqualTo(Map.of(LIST, 1L));
    }

    @Test
    void manyNewServersAreReadFromTheFirstPagesAndAnOldOneByItsToken() {
        List<String> tokens =
                Stream.generate(() -> created(job()).token()).limit(95).toList();
        Set<String> awaited = new HashSet<>(tokens.subList(55, 95));
        awaited.add(tokens.get(0));
        control().set(OpenStackSettings.PAGE_SIZE, 40);

        assertThat(callsDuring(() -> assertThat(cloud.list(INSTALLATION, awaited))
                        .extracting(Sighting::token)
                        .containsExactlyInAnyOrderElementsOf(awaited)))
                .isEqualTo(Map.of(LIST, 2L));
    }

    @Test
    void absenceIsNotClaimedWhileACellIsDown() {
        Job job = job();
        Effect stub = new Effect.Answer(200, "{\"servers\": [{\"id\": \"x\", \"status\": \"UNKNOWN\"}]}");

        control().inject(new Fault(LIST, 1, 1, stub));
        assertThat(categoryOf(failureOf(() -> cloud.find(job)))).isEqualTo(Category.TRANSIENT);
        control().inject(new Fault(LIST, 2, 1, stub));
        assertThat(failureOf(() -> remove(job))).hasMessageContaining("cells");
    }

    @Test
    void aListWhoseMarkerVanishesStartsOver() {
        List<Job> jobs = Stream.generate(() -> created(job())).limit(5).toList();
        control().set(OpenStackSettings.PAGE_SIZE, 2);
        String refusal =
                "{\"badRequest\": {\"message\": \"marker [" + jobs.get(3).instanceId() + "] not found\"}}";
        control().inject(new Fault(LIST, 1, 1, new Effect.Answer(400, refusal)));

        assertThat(cloud.list(INSTALLATION, Set.of())).hasSize(5);
        assertThat(control().faults()).isEmpty();
    }

    @Test
    void pagesThatGoRoundInACircleAreAnErrorAndTheirLinkIsNotCalled() {
        String page = """
                {"servers": [{"id": "x", "status": "ACTIVE"}],
                 "servers_links": [{"rel": "next", "href": "%s/elsewhere"}]}""";
        control().inject(Fault.always(LIST, new Effect.Answer(200, page.formatted(simulator.openStackUrl()))));

        assertThat(failureOf(() -> cloud.list(INSTALLATION, Set.of()))).hasMessageContaining("no end");
        assertThat(control().calls()).containsEntry(LIST, 2L).doesNotContainKey("unknown");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "{}",
                "{'servers': null}",
                "{'servers': [null]}",
                "{'servers': [{}]}",
                "{'servers': ["
            })
    void aBrokenListIsNeverTakenForAnEmptyOne(String body) {
        answerOnce(LIST, 200, body);

        assertThat(failureOf(() -> cloud.list(INSTALLATION, Set.of())).error().code())
                .isEqualTo(Finding.MALFORMED_REPLY.code());
    }

    @Test
    void headroomIsWhatEachQuotaLeavesAndAsksOnlyTheServicesNeeded() {
        finish(running(job("image: base, size: medium, diskGb: 40, publicIp: true")));
        control().set(OpenStackSettings.RAM, -1);
        control().set(OpenStackSettings.CORES, 1);

        assertThat(cloud.headroom(Set.of("cores", "ports", "volumes")))
                .isEqualTo(Map.of(
                        "instances", 99L,
                        "cores", 0L,
                        "ram", Long.MAX_VALUE,
                        "ports", 499L,
                        "floatingips", 99L,
                        "volumes", 299L,
                        "gigabytes", 99_960L));
        assertThat(callsDuring(() -> cloud.headroom(Set.of("instances")))).containsOnlyKeys("nova.showLimits");
    }

    @Test
    void figuresThatPolicyHidesAreLeftOut() {
        answerOnce(
                "neutron.showQuota",
                403,
                "{'NeutronError': {'type': 'PolicyNotAuthorized', 'message': 'disallowed by policy'}}");

        assertThat(cloud.headroom(Set.of("cores", "ports"))).containsOnlyKeys("instances", "cores", "ram");
    }

    @Test
    void theAddressIsTheOneOnTheSpecsNetworkWhateverIsAddedBeforeOrAfter() {
        String backup = control().perform(new OpenStackAct.AddNetwork("a-backup", "10.9.0.0/24"));
        Job job = running(job());
        String address = ledger().ports().get(0).address();
        control().perform(new OpenStackAct.AttachNetwork(job.instanceId(), backup));

        Instance finished = finish(job);
        control().perform(new OpenStackAct.AddAddress(ledger().ports().get(0).id(), "10.0.9.9"));

        assertThat(finished.privateAddress()).isEqualTo(address);
        assertThat(cloud.find(job).orElseThrow().instanceKeeping(finished).allAddresses())
                .containsExactly(address, "10.0.9.9", "10.9.0.2");
    }

    @Test
    void aPortWithSeveralAddressesGetsItsFloatingIp() {
        Job job = running(job(PLAIN + ", publicIp: true"));
        control().perform(new OpenStackAct.AddAddress(ledger().ports().get(0).id(), "10.0.9.9"));
        control().perform(new OpenStackAct.AddAddress(ledger().ports().get(0).id(), "fd00::9"));

        assertThat(finish(job).publicAddress())
                .isEqualTo(ledger().floatingIps().get(0).address());
    }
}
