package io.muster.clouds.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Limit;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OpenStackCreatingTest extends OpenStackFixture {
    private static final String PUBLIC = PLAIN + ", publicIp: true";

    @Test
    void theCloudsOwnKeysAreWrittenAsTheyWereRead() {
        OpenStackProvider provider = new OpenStackProvider();
        String floating = PLAIN + ", publicIp: true, openstack: {floatingIpNetwork: public}";

        assertThat(provider.write(spec(floating).build().options())).hasToString("{\"floatingIpNetwork\":\"public\"}");
        assertThat(provider.write(spec(PLAIN).build().options())).isEmpty();
    }

    @Test
    void aServerGetsAllThatTheSpecAsks() {
        Job job = running(
                job(PLAIN + ", zone: az2, sshKey: ops, securityGroups: [web], labels: {team: shop}, userData: 'é: 1'"));

        OpenStackLedger.ServerEntry server = onlyServer();
        assertThat(server.name()).isEqualTo(job.name());
        assertThat(server.tags())
                .containsExactlyInAnyOrder("muster-installation:" + INSTALLATION, "muster-token:" + job.token());
        assertThat(server.keyName()).isEqualTo("ops");
        assertThat(server.securityGroups()).containsExactly("web");
        assertThat(server.metadata()).isEqualTo(Map.of("team", "shop"));
        assertThat(server.userData()).isEqualTo("é: 1");
        assertThat(finish(job))
                .isEqualTo(new Instance(
                        server.id(), "ACTIVE", "az2", ledger().ports().get(0).address(), null, job.name(), List.of()));
    }

    @Test
    void withNoNetworkNovaChooses() {
        running(job("image: base, size: small"));

        assertThat(ledger().ports())
                .extracting(OpenStackLedger.PortEntry::network)
                .containsExactly("private");
    }

    @Test
    void aServerBootsFromAVolumeAndItsVolumesAreMarkedOnce() {
        Job job = running(job(PLAIN + ", diskGb: 40, diskType: ssd, volumes: [{sizeGb: 500}]"));
        finish(job);

        assertThat(onlyServer().image()).isNull();
        assertThat(ledger().volumes())
                .extracting(
                        OpenStackLedger.VolumeEntry::sizeGb,
                        OpenStackLedger.VolumeEntry::type,
                        OpenStackLedger.VolumeEntry::image,
                        volume -> volume.metadata().get("muster-token"))
                .containsExactly(
                        tuple(40, "ssd", job.launch().imageId(), job.token()), tuple(500, "hdd", null, job.token()));
        assertThat(callsDuring(() -> finish(job))).doesNotContainKey("cinder.updateMetadata");
    }

    @Test
    void aQuotaRefusalMadeNothingAndKeepsTheCloudsWords() {
        control().set(OpenStackSettings.CORES, 0);

        CloudException failure = failureOf(() -> cloud.create(job()));

        assertThat(failure.outcome()).isEqualTo(Outcome.NONE);
        assertThat(failure.error().status()).isEqualTo(403);
        assertThat(failure.error().code()).isEqualTo("forbidden");
        assertThat(failure.error().requestId()).startsWith("req-");
        assertThat(diagnosis(failure.error()).limit()).isEqualTo(new Limit("cores", 0L, 0L));
    }

    @Test
    void anErrorThatEchoesTheRequestHoldsNoUserData() {
        String userData = "root-password: " + "hunter2".repeat(1000);
        String encoded = Base64.getEncoder().encodeToString(userData.getBytes(UTF_8));
        answerOnce(
                "nova.createServer",
                400,
                "{'badRequest': {'message': 'Invalid input for field. Value: " + encoded + ". Too long'}}");

        CloudException failure = failureOf(() -> cloud.create(job(PLAIN + ", userData: '" + userData + "'")));

        assertThat(failure.error().message()).isEqualTo("Invalid input for field. Value: (secret). Too long");
    }

    @Test
    void anAcceptanceThatCannotBeReadLeavesTheOutcomeUnknownAndIsNotQuoted() {
        answerOnce("nova.createServer", 202, "{'server': {'adminPass': 'hunter2'}}");

        CloudException failure = failureOf(() -> cloud.create(job()));

        assertThat(failure.outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(failure).hasMessageNotContaining("hunter2").hasNoCause();
    }

    @Test
    void aFloatingIpWhoseReplyWasLostIsFoundAgain() {
        Job job = running(job(PUBLIC));
        control().inject(Fault.once("neutron.createFloatingIp", new Effect.LoseReply()));
        failureOf(() -> finish(job));

        Instance instance = finish(job);

        assertThat(ledger().created().floatingIps()).isEqualTo(1);
        assertThat(ledger().floatingIps())
                .extracting(OpenStackLedger.FloatingIpEntry::address, OpenStackLedger.FloatingIpEntry::portId)
                .containsExactly(
                        tuple(instance.publicAddress(), ledger().ports().get(0).id()));
        assertThat(cloud.find(job).orElseThrow().instance()).isEqualTo(instance);
    }

    @Test
    void ofTwoUnattachedFloatingIpsOfTheAttemptOneIsAttachedAndTheOtherDeleted() throws Exception {
        Job job = running(job(PUBLIC));
        String spare = "{'floatingip': {'floating_network_id': '%s', 'description': '%s'}}"
                .formatted(
                        job.launch().ids().get("floatingNetwork"), Marks.of(job).description());
        asSomebodyElse("POST", "/networking/v2.0/floatingips", spare);
        asSomebodyElse("POST", "/networking/v2.0/floatingips", spare);

        finish(job);

        assertThat(ledger().floatingIps())
                .hasSize(2)
                .filteredOn(ip -> ip.portId() != null)
                .hasSize(1);
        removeFully(job);
        assertThat(ledger().nothingLeft()).isTrue();
    }

    @Test
    void aFloatingIpQuotaIsReportedUnderTheNameOfItsDemand() {
        Job job = running(job(PUBLIC));
        control().set(OpenStackSettings.FLOATING_IPS, 0);

        CloudError error = failureOf(() -> finish(job)).error();

        assertThat(error.code()).isEqualTo("OverQuota");
        assertThat(diagnosis(error).limit().resource())
                .isEqualTo("floatingips")
                .isIn(job.launch().demand().keySet());
    }

    @Test
    void oneOfSeveralSubnetsGetsAPortOfOurOwnThatGoesWithTheServer() {
        Job job = running(onOneOfTwoSubnets());

        assertThat(ledger().ports())
                .extracting(OpenStackLedger.PortEntry::name, OpenStackLedger.PortEntry::serverId)
                .containsExactly(tuple(job.name(), job.instanceId()));
        removeFully(job);
        assertThat(ledger().nothingLeft()).isTrue();
    }

    @Test
    void aRefusedCreateSaysThatItsPortExistsAndLeavesItToARemoval() {
        Job job = onOneOfTwoSubnets();
        control().set(OpenStackSettings.INSTANCES, 0);

        assertThat(failureOf(() -> cloud.create(job)).outcome()).isEqualTo(Outcome.EXISTS);

        assertThat(ledger().ports()).hasSize(1);
        removeFully(job);
        assertThat(ledger().nothingLeft()).isTrue();
    }

    @Test
    void relabellingKeepsWhatOthersHaveSetAndCanBeRepeated() throws Exception {
        Job job = running(job(PLAIN + ", labels: {team: shop, 'cost centre': a}"));
        asSomebodyElse(
                "POST", "/compute/v2.1/servers/" + job.instanceId() + "/metadata", "{'metadata': {'backup': 'daily'}}");

        cloud.relabel(job, job.spec().labels(), Map.of("team", "web"));
        cloud.relabel(job, job.spec().labels(), Map.of("team", "web"));

        assertThat(onlyServer().metadata()).isEqualTo(Map.of("team", "web", "backup", "daily"));
    }

    /** The simulator's networks have one subnet each, so the second is only said to exist. */
    private Job onOneOfTwoSubnets() {
        String two = "{\"subnets\": [{\"id\": \"a\"}, {\"id\": \"b\"}]}";
        control().inject(new Fault("neutron.listSubnets", 1, 1, new Effect.Answer(200, two)));
        return job("image: base, size: small, network: private-subnet, securityGroups: [web]");
    }
}
