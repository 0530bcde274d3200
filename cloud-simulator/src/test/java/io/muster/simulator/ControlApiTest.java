package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlApiTest extends OpenStackFixture {
    private Response control(String method, String resource, String body) {
        return new OpenStackClient(simulator.controlUrl()).send(method, "/openstack/" + resource, body);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            PATCH | settings | {'pageSize': 5, 'quota.cpus': 1}                  | There is no setting quota.cpus
            PATCH | settings | {'pageSize': 5, 'buildTime': 'soon'}              | buildTime must be a duration
            PATCH | settings | {'fullZones': ['az9']}                            | any of [az1, az2, az3]
            PATCH | settings | {'pageSize': 0}                                   | pageSize must be a number from 1
            POST  | acts     | null                                              | must be a JSON object
            POST  | acts     | {'type': 'Explode'}                               | Explode
            POST  | acts     | {'type': 'AddImage'}                              | 'name'
            POST  | acts     | {'type': 'VanishServer', 'id': 'x'}               | Instance x could not be found
            POST  | acts     | {'type': 'AddNetwork', 'name': 'n', 'cidr': '10'} | cidr must be an IPv4 range
            POST  | faults   | {'operation': 'nova.create', 'effect': {'type': 'LoseReply'}}           | nova.createServer
            POST  | faults   | {'operation': 'glance.*', 'effect': {'type': 'FailBuild', 'message': ''}} | cannot hit glance.*
            POST  | faults   | {'operation': '*', 'effect': {'type': 'Answer', 'status': 7, 'body': ''}} | status must be from 200
            """)
    void badInputIsRefusedWithItsCauseAndChangesNothing(String method, String resource, String body, String cause) {
        List<Object> before = List.of(cloud.settings(), cloud.ledger(), cloud.faults());

        Response response = control(method, resource, body);

        assertThat(response.status()).isEqualTo(400);
        assertThat(response.text("/error")).contains(cause);
        assertThat(List.of(cloud.settings(), cloud.ledger(), cloud.faults())).isEqualTo(before);
    }

    @Test
    void listsAndMapsMayBeLeftOut() {
        control("POST", "acts", "{'type': 'AddServer', 'name': 'theirs'}");

        assertThat(cloud.ledger().servers()).singleElement().matches(OpenStackLedger.ServerEntry::foreign);
    }

    @Test
    void theControlsAreTheSameInProcessAndOverHttp() {
        build("'tags': ['a'], 'metadata': {'b': 'c'}");
        simulator.openStack().set(OpenStackSettings.LIST_LAG, Duration.ofMillis(1400));

        assertThat(cloud.get(OpenStackSettings.LIST_LAG)).isEqualTo(Duration.ofMillis(1400));
        assertThat(cloud.ledger()).isEqualTo(simulator.openStack().ledger());
        for (var control : List.of(cloud, simulator.openStack())) {
            assertThatThrownBy(() -> control.perform(new OpenStackAct.DeleteImage("x")))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessage("No image found with ID x");
        }
    }
}
