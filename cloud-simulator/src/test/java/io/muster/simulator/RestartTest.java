package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;

class RestartTest extends OpenStackFixture {
    private Path journal() {
        return directory.resolve("openstack.journal");
    }

    private void startWithTheOldToken() throws Exception {
        String token = client.token;
        start();
        client.token = token;
    }

    @Test
    void everythingSurvivesAndABuildGoesOn() throws Exception {
        cloud.set(OpenStackSettings.INSTANCES, 2);
        delete(build(""));
        build("'name': 'old', 'tags': ['t'], 'block_device_mapping_v2': [" + IMAGE_AS_ROOT
                + "{'source_type': 'blank', 'destination_type': 'volume', 'volume_size': 1}]");
        create("'name': 'new', 'tags': ['t']");
        OpenStackLedger before = cloud.ledger();

        // The second start reads what the first one compacted.
        for (int i = 0; i < 2; i++) {
            stop();
            startWithTheOldToken();
            assertThat(cloud.ledger()).isEqualTo(before);
        }

        settle();
        assertThat(statuses()).containsExactly("ACTIVE", "ACTIVE");
        assertThat(client.get(OpenStackClient.SERVERS + "?tags=t").names("servers"))
                .containsExactly("new", "old");
        assertThat(create("").status()).isEqualTo(403);
    }

    @Test
    void aLastLineCutShortByAKillIsDropped() throws Exception {
        create("");
        stop();
        Files.writeString(journal(), "[{\"table\":\"serv", StandardOpenOption.APPEND);
        startWithTheOldToken();
        create("");
        stop();
        start();

        assertThat(cloud.ledger().servers()).hasSize(2);
    }

    @Test
    void aDamagedJournalIsReportedAndLeftAsItIs() throws IOException {
        stop();
        String damaged = "[{\n" + Files.readString(journal());
        Files.writeString(journal(), damaged);

        assertThatThrownBy(this::start).hasMessageContaining("line 1 is damaged");
        assertThat(journal()).hasContent(damaged);
    }

    @Test
    void aDirectoryServesOneSimulatorAtATime() {
        assertThatThrownBy(() -> Simulator.start(directory, clock))
                .hasMessageContaining("another simulator is using it");
    }

    @Test
    void theAccountFilesNameTheCurrentAddress() throws Exception {
        stop();
        start();

        assertThat(simulator.accountsFile())
                .content()
                .contains("sim-openstack:", "cloudsFile: clouds.yaml", "settleTime: 10s");
        assertThat(directory.resolve("clouds.yaml"))
                .content()
                .contains("auth_url: " + simulator.openStackUrl() + "/identity/v3");
    }
}
