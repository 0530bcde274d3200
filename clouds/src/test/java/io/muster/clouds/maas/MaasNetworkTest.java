package io.muster.clouds.maas;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.control.MaasAct;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MaasNetworkTest extends MaasFixture {
    private static final String NETWORK = """
            interfaces: [
              {name: bond0, bond: {parents: [eno1, eno2], mode: 802.3ad}, mtu: 9000, subnet: 10.0.0.0/24,
               links: [{subnet: apps, address: 10.0.1.50}]},
              {name: bond0.100, vlan: {parent: bond0, id: 100}},
              {name: br0, bridge: {parent: bond0.100}, subnet: storage},
              {name: eno4, mode: dhcp}]""";

    @Test
    void bondsVlansAndBridgesAreAsAskedAndFinishingAgainWritesNothing() {
        Job job = configured(NETWORK);
        long writes = node().writes();

        finish(job);

        assertThat(node().writes()).isEqualTo(writes);
        assertThat(cloud.find(job).orElseThrow().condition()).isEqualTo(Sighting.Condition.RUNNING);
        assertThat(node().status()).isEqualTo("Allocated");
        assertThat(node().network())
                .containsExactly(
                        "bond0 bond(eno1,eno2) 802.3ad mtu=9000 static 10.0.1.0/24 10.0.1.50, auto 10.0.0.0/24",
                        "bond0.100 vlan(bond0)",
                        "br0 bridge(bond0.100) auto 10.0.100.0/24",
                        "eno4 dhcp");
    }

    @Test
    void aChangedLinkIsTheOnlyOneThatIsTouched() {
        assertThat(refit(NETWORK, NETWORK.replace("10.0.1.50", "10.0.1.51")))
                .isEqualTo(Map.of("unlinkSubnet", 1L, "linkSubnet", 1L));
        assertThat(node().network().get(0)).endsWith("auto 10.0.0.0/24, static 10.0.1.0/24 10.0.1.51");
    }

    @Test
    void aChangedBondModeIsOneUpdate() {
        assertThat(refit(NETWORK, NETWORK.replace("802.3ad", "active-backup")))
                .isEqualTo(Map.of("updateInterface", 1L));
    }

    @Test
    void aBondWithOtherParentsIsRebuiltWithAllThatStandsOnIt() {
        refit(NETWORK, NETWORK.replace("eno2", "eno3"));

        assertThat(node().network()).hasSize(4).first().asString().startsWith("bond0 bond(eno1,eno3)");
    }

    @Test
    void whatLeavesTheSpecLeavesTheNode() {
        refit(NETWORK, "interfaces: [{name: eno1, subnet: pxe}]");

        assertThat(node().network()).containsExactly("eno1 auto 10.0.0.0/24");
    }

    @Test
    void aReleasedNodeNeedsOnlyItsBridgeAgain() {
        removeFully(configured(NETWORK));

        assertThat(changesBy(() -> configured(NETWORK))).containsOnlyKeys("unlinkSubnet", "createBridge", "linkSubnet");
        assertThat(node().network()).contains("bond0.100 vlan(bond0)", "br0 bridge(bond0.100) auto 10.0.100.0/24");
    }

    @Test
    void portsAreFoundByAddressAndMovedToTheirSubnetsVlanWhileTheBootInterfaceIsKept() {
        configured("""
                interfaces: [{name: lan, mac: '52:54:00:00:07:03'}, {name: extra, mac: '02:00:00:00:00:01', subnet: apps},
                  {name: bond1, bond: {parents: [lan, eno4]}, subnet: backup}]""");

        assertThat(node().network())
                .containsExactly(
                        "bond1 bond(eno4,lan) balance-rr auto 192.168.10.0/24",
                        "eno1 auto 127.40.0.0/24",
                        "extra auto 10.0.1.0/24");
    }

    @Test
    void aLinkWhoseReplyWasLostIsNotMadeTwice() {
        Job job = created(configuring("interfaces: [{name: eno2, subnet: apps}]"));
        control().inject(Fault.once("maas.linkSubnet", new Effect.LoseReply()));
        failureOf(() -> finish(job));

        finish(job);

        assertThat(node().network()).contains("eno2 auto 10.0.1.0/24");
    }

    @Test
    void aChangeThatMaasAcceptsAndDoesNotMakeIsNotRepeatedForEver() {
        Job job = created(configuring("interfaces: [{name: eno2, subnet: apps}]"));
        control().inject(Fault.always("maas.linkSubnet", new Effect.Answer(200, "{}")));

        assertThat(failureOf(() -> finish(job)).error().message()).contains("did not last");
        assertThat(control().calls("maas.linkSubnet")).isEqualTo(1);
    }

    @Test
    void aNodeThatIsReleasedHalfWayGetsNoFurtherWrite() {
        Job job = created(configuring(NETWORK));
        long writes = node().writes() + 1;
        meanwhile(() -> node().writes() == writes, new MaasAct.SetStatus(NODE, "Ready"));

        assertThat(categoryOf(failureOf(() -> finish(job)))).isEqualTo(Category.CONFLICT);
        assertThat(node().writes()).isEqualTo(writes);
    }

    @Test
    void theAddressIsThatOfTheBondOnTheBootInterfaceThoughMaasListsAnotherFirst() {
        Job job = deployed(job("""
maas: {hostname: node07, interfaces: [{name: eno4, subnet: backup},
  {name: bond0, bond: {parents: [eno1, eno2]}, subnet: pxe, address: 10.0.0.7}]}"""));

        assertThat(finish(job).privateAddress()).isEqualTo("10.0.0.7");
    }

    /** The changes that finishing a configured node with another spec makes. */
    private Map<String, Long> refit(String before, String after) {
        Job changed = job("maas: {deploy: false, " + after + "}");
        clock.advance(Duration.ofMinutes(5));
        Job job = configured(before);
        return changesBy(() -> finish(new Job(
                job.installation(),
                job.token(),
                job.name(),
                changed.spec(),
                job.launch(),
                job.instanceId(),
                job.secrets())));
    }
}
