package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.openstack.control.OpenStackSettings;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenStackPowerTest extends OpenStackFixture {
    private Response act(String id, String body) {
        return client.post(path(id) + "/action", body);
    }

    private static String path(String id) {
        return OpenStackClient.SERVERS + "/" + id;
    }

    @Test
    void aStopShowsOnlyAsATaskUntilItEndsAndCannotBeRepeated() {
        String id = build("");

        assertThat(act(id, "{'os-stop': null}").status()).isEqualTo(202);
        assertThat(statuses()).containsExactly("ACTIVE");
        assertThat(show(id).text("/server/OS-EXT-STS:task_state")).isEqualTo("powering-off");
        settle();

        assertThat(statuses()).containsExactly("SHUTOFF");
        assertThat(act(id, "{'os-stop': null}").text("/conflictingRequest/message"))
                .isEqualTo("Cannot 'stop' instance " + id + " while it is in vm_state stopped");
        assertThat(cloud.calls("nova.stopServer")).isEqualTo(2);
    }

    @Test
    void anUnshelveThatFindsNoHostShowsOnlyAmongTheActions() {
        String id = build("'availability_zone': 'az1'");
        act(id, "{'shelve': null}");
        settle();
        cloud.set(OpenStackSettings.FULL_ZONES, List.of("az1"));

        assertThat(act(id, "{'unshelve': null}").status()).isEqualTo(202);
        settle();

        assertThat(statuses()).containsExactly("SHELVED_OFFLOADED");
        assertThat(cloud.ledger().servers().get(0).fault()).isNull();
        String actions = path(id) + "/os-instance-actions";
        Response last = client.get(actions + "/" + client.get(actions).text("/instanceActions/0/request_id"));
        assertThat(last.text("/instanceAction/message")).isEqualTo("Error");
        assertThat(last.text("/instanceAction/events/0/event")).isEqualTo("schedule_instances");
    }

    @Test
    void tagsChangeOneByOneUnlessTheServerIsShelved() {
        String id = build("'tags': ['theirs', 'old']");

        assertThat(client.send("PUT", path(id) + "/tags/new", "").status()).isEqualTo(201);
        assertThat(client.delete(path(id) + "/tags/old").status()).isEqualTo(204);
        act(id, "{'shelve': null}");
        settle();

        assertThat(client.delete(path(id) + "/tags/new").status()).isEqualTo(409);
        assertThat(cloud.ledger().servers().get(0).tags()).containsExactly("theirs", "new");
    }
}
