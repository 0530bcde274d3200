package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.keystone.KeystoneApi;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenStackLoginTest extends OpenStackFixture {
    private int listStatus() {
        return client.get(OpenStackClient.SERVERS).status();
    }

    @Test
    void aTokenExpires() {
        clock.advance(Duration.ofMinutes(59));
        assertThat(listStatus()).isEqualTo(200);
        clock.advance(Duration.ofMinutes(1));
        assertThat(listStatus()).isEqualTo(401);
    }

    @Test
    void aNewPasswordShutsOutTheOldOneAndItsTokens() {
        cloud.set(OpenStackSettings.PASSWORD, "new");

        assertThat(listStatus()).isEqualTo(401);
        assertThat(client.login("demo", "simulated-password").status()).isEqualTo(401);
        assertThat(client.login("demo", "new").status()).isEqualTo(201);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {OpenStackClient.SERVERS, OpenStackClient.GLANCE + "/images", OpenStackClient.NEUTRON + "/ports"})
    void everyServiceRefusesARevokedToken(String path) {
        cloud.perform(new OpenStackAct.RevokeTokens());

        assertThat(client.get(path).status()).isEqualTo(401);
        assertThat(client.get(OpenStackClient.CINDER + "/volumes").status()).isEqualTo(401);
    }

    @Test
    void aRevokedTokenThatNovaHasCachedListsButCannotCreate() {
        cloud.set(OpenStackSettings.TOKEN_CACHE_TIME, Duration.ofMinutes(5));
        assertThat(listStatus()).isEqualTo(200);
        cloud.perform(new OpenStackAct.RevokeTokens());

        assertThat(listStatus()).isEqualTo(200);
        assertThat(create("").text("/badRequest/message")).startsWith("Not authorized for image");
        clock.advance(Duration.ofMinutes(5));
        assertThat(listStatus()).isEqualTo(401);
    }

    @Test
    void anApplicationCredentialLogsInOnlyWithoutAScope() {
        String identity =
                "'identity': {'methods': ['application_credential'], 'application_credential': {'id': '%s', 'secret': 'simulated-secret'}}"
                        .formatted(KeystoneApi.APPLICATION_CREDENTIAL_ID);

        assertThat(client.login("{" + identity + ", 'scope': {}}").status()).isEqualTo(401);
        assertThat(client.login("{" + identity.replace("simulated", "wrong") + "}")
                        .status())
                .isEqualTo(401);
        assertThat(client.login("{" + identity + "}").at("/token/catalog").findValuesAsText("type"))
                .containsExactly("identity", "compute", "image", "network", "volumev3");
    }

    @Test
    void theReaderMayNotWrite() {
        client.login("reader", "simulated-password");

        assertThat(listStatus()).isEqualTo(200);
        assertThat(create("").text("/forbidden/message")).startsWith("Policy doesn't allow");
    }
}
