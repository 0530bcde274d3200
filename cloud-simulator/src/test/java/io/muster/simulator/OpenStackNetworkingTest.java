package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import org.junit.jupiter.api.Test;

class OpenStackNetworkingTest extends OpenStackFixture {
    private static final String PORTS = OpenStackClient.NEUTRON + "/ports";
    private static final String FLOATING_IPS = OpenStackClient.NEUTRON + "/floatingips";

    private Response floatingIp(String members) {
        String external = client.get(OpenStackClient.NEUTRON + "/networks?router:external=True")
                .text("/networks/0/id");
        return client.post(
                FLOATING_IPS, "{'floatingip': {'floating_network_id': '%s', %s}}".formatted(external, members));
    }

    @Test
    void aFloatingIpShowsOnItsServerAndOutlivesIt() {
        String server = build("");
        String port = client.get(PORTS + "?device_id=" + server).text("/ports/0/id");
        String id = floatingIp("'description': 'token-1'").text("/floatingip/id");
        client.send("PUT", FLOATING_IPS + "/" + id, "{'floatingip': {'port_id': '" + port + "'}}");

        assertThat(show(server).text("/server/addresses/private/1/addr")).isEqualTo("127.11.192.2");
        assertThat(floatingIp("'port_id': '" + port + "'").text("/NeutronError/type"))
                .isEqualTo("FloatingIPPortAlreadyAssociated");
        delete(server);
        settle();
        assertThat(cloud.ledger().floatingIps())
                .containsExactly(new OpenStackLedger.FloatingIpEntry(id, "127.11.192.2", "token-1", null));

        client.delete(FLOATING_IPS + "/"
                + client.get(FLOATING_IPS + "?description=token-1").text("/floatingips/0/id"));
        assertThat(cloud.ledger().nothingLeft()).isTrue();
    }

    @Test
    void aPortThatWasPassedInIsOnlyUnbound() {
        String port = client.post(PORTS, "{'port': {'network_id': '" + network + "', 'name': 'mine'}}")
                .text("/port/id");
        String onPort = "'networks': [{'port': '" + port + "'}]";
        String server = build(onPort);
        assertThat(create(onPort).status()).isEqualTo(409);

        delete(server);
        settle();
        assertThat(cloud.ledger().ports())
                .containsExactly(new OpenStackLedger.PortEntry(port, "mine", "private", "127.10.0.2", null));
    }

    @Test
    void quotaIsA403FromNovaAndA409FromNeutron() {
        build("");
        cloud.set(OpenStackSettings.PORTS, 1);
        cloud.set(OpenStackSettings.FLOATING_IPS, 0);

        assertThat(create("").text("/forbidden/message")).isEqualTo("Maximum number of ports exceeded");
        assertThat(floatingIp("'description': ''").text("/NeutronError/type")).isEqualTo("OverQuota");
        assertThat(client.get(OpenStackClient.NEUTRON + "/quotas/" + Project.ID + "/details.json")
                        .text("/quota/port/used"))
                .isEqualTo("1");
    }
}
