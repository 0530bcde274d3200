package io.muster.simulator;

import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** A client that is logged in to the simulated OpenStack. */
abstract class OpenStackFixture extends SimulatorFixture {
    /** The mapping that Nova needs beside any other. */
    static final String IMAGE_AS_ROOT =
            "{'boot_index': 0, 'source_type': 'image', 'destination_type': 'local', 'uuid': '"
                    + Site.fixedUuid("image base") + "'}, ";

    CloudControl<OpenStackLedger, OpenStackAct> cloud;
    OpenStackClient client;
    String image;
    String network;

    @BeforeEach
    void logIn() {
        client.login("demo", "simulated-password");
        image = client.get(OpenStackClient.GLANCE + "/images?name=base").text("/images/0/id");
        network = client.get(OpenStackClient.NEUTRON + "/networks?name=private").text("/networks/0/id");
    }

    @Override
    void connect(SimulatorClient controls) {
        cloud = controls.openStack();
        client = new OpenStackClient(simulator.openStackUrl());
    }

    /** Asks for a small server on the private network. A member given here overrides that of the same name. */
    Response create(String members) {
        return client.post(
                OpenStackClient.SERVERS,
                "{'server': {'name': 'web', 'flavorRef': 'small', 'imageRef': '%s', 'networks': [{'uuid': '%s'}]%s}}"
                        .formatted(image, network, members.isEmpty() ? "" : ", " + members));
    }

    /** Creates a server and lets its build end. */
    String build(String members) {
        String id = create(members).text("/server/id");
        settle();
        return id;
    }

    Response show(String id) {
        return client.get(OpenStackClient.SERVERS + "/" + id);
    }

    Response delete(String id) {
        return client.delete(OpenStackClient.SERVERS + "/" + id);
    }

    List<String> statuses() {
        return cloud.ledger().servers().stream()
                .map(OpenStackLedger.ServerEntry::status)
                .toList();
    }
}
