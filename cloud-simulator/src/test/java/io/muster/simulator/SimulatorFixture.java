package io.muster.simulator;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh simulator on a stepped clock, a client that is logged in, and the controls over HTTP. */
abstract class SimulatorFixture {
    final SteppedClock clock = new SteppedClock();

    @TempDir
    Path directory;

    Simulator simulator;
    CloudControl<OpenStackLedger, OpenStackAct> cloud;
    Wire wire;
    String image;
    String network;

    @BeforeEach
    void startAndLogIn() {
        start();
        wire.login("demo", "simulated-password");
        image = wire.get(Wire.GLANCE + "/images?name=base").text("/images/0/id");
        network = wire.get(Wire.NEUTRON + "/networks?name=private").text("/networks/0/id");
    }

    void start() {
        simulator = Simulator.start(directory, clock);
        cloud = new SimulatorClient(simulator.controlUrl()).openStack();
        wire = new Wire(simulator.openStackUrl());
    }

    @AfterEach
    void stop() {
        simulator.close();
    }

    /** Asks for a small server on the private network. A member given here overrides that of the same name. */
    Wire.Response create(String members) {
        return wire.post(
                Wire.SERVERS,
                "{'server': {'name': 'web', 'flavorRef': 'small', 'imageRef': '%s', 'networks': [{'uuid': '%s'}]%s}}"
                        .formatted(image, network, members.isEmpty() ? "" : ", " + members));
    }

    /** Creates a server and lets its build end. */
    String build(String members) {
        String id = create(members).text("/server/id");
        settle();
        return id;
    }

    void settle() {
        clock.advance(Duration.ofSeconds(1));
    }

    Wire.Response show(String id) {
        return wire.get(Wire.SERVERS + "/" + id);
    }

    Wire.Response delete(String id) {
        return wire.delete(Wire.SERVERS + "/" + id);
    }

    List<String> statuses() {
        return cloud.ledger().servers().stream()
                .map(OpenStackLedger.ServerEntry::status)
                .toList();
    }
}
