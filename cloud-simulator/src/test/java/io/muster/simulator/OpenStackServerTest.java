package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenStackServerTest extends OpenStackFixture {
    @Test
    void aServerIsActiveWithAnAddressOnceTheBuildTimeHasPassed() {
        String id = create("'availability_zone': 'az2', 'key_name': 'ops', 'user_data': 'aGk='")
                .text("/server/id");

        clock.advance(Duration.ofMillis(999));
        assertThat(show(id).text("/server/status")).isEqualTo("BUILD");
        clock.advance(Duration.ofMillis(1));
        assertThat(show(id).text("/server/addresses/private/0/addr")).isEqualTo("127.10.0.2");
        assertThat(cloud.ledger().servers())
                .containsExactly(new OpenStackLedger.ServerEntry(
                        id,
                        "web",
                        "ACTIVE",
                        null,
                        null,
                        List.of(),
                        Map.of(),
                        "small",
                        "az2",
                        image,
                        "ops",
                        List.of("default"),
                        "hi",
                        false,
                        false,
                        0));
    }

    @Test
    void withNoBuildTimeTheNextCallFindsItActive() {
        cloud.set(OpenStackSettings.BUILD_TIME, Duration.ZERO);

        assertThat(show(create("").text("/server/id")).text("/server/status")).isEqualTo("ACTIVE");
    }

    @Test
    void aDeleteTakesTimeAndLeavesNothing() {
        String id = build("");

        assertThat(delete(id).status()).isEqualTo(204);
        assertThat(show(id).text("/server/OS-EXT-STS:task_state")).isEqualTo("deleting");
        assertThat(delete(id).status()).isEqualTo(204);
        settle();

        assertThat(delete(id).status()).isEqualTo(404);
        assertThat(cloud.ledger().nothingLeft()).isTrue();
        assertThat(cloud.ledger().created()).isEqualTo(new OpenStackLedger.Created(1, 1, 0, 0));
    }

    @Test
    void aServerDeletedWhileItBuildsNeverComesUp() {
        delete(create("").text("/server/id"));
        settle();

        assertThat(cloud.ledger().nothingLeft()).isTrue();
    }

    @Test
    void aLockedServerCannotBeDeleted() {
        String id = build("");
        cloud.perform(new OpenStackAct.LockServer(id));
        assertThat(delete(id).status()).isEqualTo(409);

        client.post(OpenStackClient.SERVERS + "/" + id + "/action", "{'unlock': null}");
        assertThat(delete(id).status()).isEqualTo(204);
    }

    @Test
    void aCreateOverQuotaNamesEveryExhaustedResource() {
        build("'flavorRef': 'medium'");
        cloud.set(OpenStackSettings.CORES, 5);
        cloud.set(OpenStackSettings.INSTANCES, 1);

        assertThat(create("'flavorRef': '4'").text("/forbidden/message"))
                .isEqualTo(
                        "Quota exceeded for cores, instances: Requested 4, 1, but already used 2, 1 of 5, 1 cores, instances");
        cloud.configure(OpenStackSettings.unlimitedQuotas());
        assertThat(create("'flavorRef': '4'").status()).isEqualTo(202);
    }

    @Test
    void createsAtTheSameMomentAreAllAcceptedAndTheLosersHoldQuota() {
        cloud.set(OpenStackSettings.INSTANCES, 2);
        create("");
        create("");
        create("");
        String loser = build("");

        assertThat(statuses()).containsExactly("ACTIVE", "ACTIVE", "ERROR", "ERROR");
        assertThat(show(loser).text("/server/fault/message")).endsWith("already used 2 of 2 instances");
        assertThat(client.get(OpenStackClient.NOVA + "/limits").text("/limits/absolute/totalInstancesUsed"))
                .isEqualTo("4");
    }

    @Test
    void aFullZoneFailsLateAndOnlyAShowTellsWhy() {
        cloud.set(OpenStackSettings.FULL_ZONES, List.of("az1"));

        assertThat(show(build("")).text("/server/OS-EXT-AZ:availability_zone")).isEqualTo("az2");
        assertThat(show(build("'availability_zone': 'az1'")).text("/server/fault/message"))
                .startsWith("No valid host");
        JsonNode listed =
                client.get(OpenStackClient.SERVERS + "/detail?status=error").at("/servers/0");
        assertThat(listed.path("status").asText()).isEqualTo("ERROR");
        assertThat(listed.has("fault")).isFalse();
    }

    @Test
    void aSubnetRunsOutUntilAnAddressIsFreed() {
        network = cloud.perform(new OpenStackAct.AddNetwork("tiny", "10.9.0.0/30"));
        String first = build("");

        assertThat(show(build("")).text("/server/fault/message")).contains("No fixed IP addresses available");
        cloud.perform(new OpenStackAct.VanishServer(first));
        assertThat(show(build("")).text("/server/addresses/tiny/0/addr")).isEqualTo("10.9.0.2");
    }

    @Test
    void metadataCanBeChangedOnlyAfterTheBuild() {
        String metadata = OpenStackClient.SERVERS + "/"
                + create("'metadata': {'team': 'shop', 'old': 'x'}").text("/server/id") + "/metadata";
        assertThat(client.post(metadata, "{'metadata': {'tier': 'web'}}").status())
                .isEqualTo(409);
        settle();

        client.post(metadata, "{'metadata': {'tier': 'web'}}");
        assertThat(client.delete(metadata + "/old").status()).isEqualTo(204);
        assertThat(client.delete(metadata + "/old").status()).isEqualTo(404);
        assertThat(cloud.ledger().servers().get(0).metadata()).isEqualTo(Map.of("team", "shop", "tier", "web"));
    }

    @Test
    void aServerOutlivesItsImage() {
        String id = build("");
        cloud.perform(new OpenStackAct.DeleteImage(image));

        assertThat(show(id).text("/server/image/id")).isEqualTo(image);
        assertThat(client.get(OpenStackClient.GLANCE + "/images/" + image).status())
                .isEqualTo(404);
        assertThat(create("").text("/badRequest/message")).isEqualTo("Can not find requested image");
    }

    @Test
    void theOperatorCanStopOrBreakAServer() {
        cloud.perform(new OpenStackAct.SetServerStatus(build(""), "SHUTOFF"));
        String broken = cloud.perform(new OpenStackAct.FailServer(build(""), "The host burned down."));

        assertThat(statuses()).containsExactly("SHUTOFF", "ERROR");
        assertThat(show(broken).text("/server/fault/message")).isEqualTo("The host burned down.");
    }

    @Test
    void aRebootMendsOnlyAServerThatHasBeenUp() {
        String stopped = cloud.perform(new OpenStackAct.SetServerStatus(build(""), "SHUTOFF"));
        String unplaced = build("'flavorRef': 'unplaceable'");

        for (String id : List.of(stopped, unplaced)) {
            client.post(OpenStackClient.SERVERS + "/" + id + "/action", "{'reboot': {'type': 'HARD'}}");
        }
        settle();

        assertThat(statuses()).containsExactly("ACTIVE", "ERROR");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'flavorRef': 'large'                    | Flavor large could not be found.
            'imageRef': 'base'                      | is not valid under any of the given schemas
            'imageRef': ''                          | Missing imageRef attribute
            'availability_zone': 'az9'              | availability zone is not available
            'key_name': 'dev'                       | Invalid key_name provided.
            'security_groups': [{'name': 'db'}]     | Unable to find security_group with name or id 'db'
            'tags': ['a,b']                         | does not match
            'metadata': {'a/b': 'c'}                | does not match any of the regexes
            'metadata': {'port': 80}                | 80 is not of type 'string'
            'user_data': '#cloud-config'            | is not a 'base64'
            'colour': 'red'                         | ('colour' was unexpected)
            """)
    void aBadCreateIsRefusedWithItsCause(String member, String cause) {
        assertThat(create(member).text("/badRequest/message")).contains(cause);
        assertThat(cloud.ledger().created().servers()).isZero();
    }

    @Test
    void theMicroversionDecidesWhatIsTakenAndShown() {
        String id = build("");
        client.microversion = "2.46";
        assertThat(create("'tags': ['a']").status()).isEqualTo(400);
        assertThat(show(id).text("/server/flavor/id")).isEqualTo("small");

        cloud.set(OpenStackSettings.MAX_MICROVERSION, 38);
        assertThat(show(id).status()).isEqualTo(406);
        assertThat(show(id).header("OpenStack-API-Version")).isEqualTo("compute 2.46");
    }
}
