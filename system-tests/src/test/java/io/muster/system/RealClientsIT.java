package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.Simulator;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.azure.Azure;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the simulator against clients that we did not write. Each script fails unless it creates, lists and deletes a machine. */
@Tag("clients")
class RealClientsIT {
    private static final String PYTHON = System.getProperty("python", "python3");

    @TempDir
    private Path folder;

    private Simulator simulator;

    @BeforeEach
    void start() {
        simulator = Simulator.start(folder, Clock.systemUTC());
    }

    @AfterEach
    void stop() {
        simulator.close();
    }

    @Test
    void theOpenStackCommand() {
        openstack("server create --flavor small --image base --network private --wait demo");
        assertThat(openstack("server list -f value -c Name -c Status").out())
                .isEqualToIgnoringWhitespace("demo ACTIVE");
        assertThat(simulator.openStack().ledger().servers()).hasSize(1);

        openstack("server delete --wait demo");
        assertThat(simulator.openStack().ledger().nothingLeft()).isTrue();
    }

    @Test
    void botocore() {
        python("botocore_client.py");
        assertThat(simulator.control(Aws.KIND).ledger().terminated()).hasSize(1);
        assertThat(simulator.control(Aws.KIND).ledger().nothingLeft()).isTrue();
    }

    @Test
    void azuresPythonSdk() {
        python("azure_client.py");
        assertThat(simulator.control(Azure.KIND).ledger().created()).containsEntry("virtualMachines", 1L);
        assertThat(simulator.control(Azure.KIND).ledger().nothingLeft()).isTrue();
    }

    private Program.Result openstack(String words) {
        Map<String, String> environment =
                Map.of("OS_CLIENT_CONFIG_FILE", folder.resolve("clouds.yaml").toString(), "OS_CLOUD", "sim");
        return Program.run(environment, "", List.of(("openstack " + words).split(" ")))
                .succeeded();
    }

    private void python(String script) {
        Path file = Program.CHECKOUT
                .resolve("system-tests/src/test/resources/clients")
                .resolve(script);
        Program.run(
                        Map.of("AWS_EC2_METADATA_DISABLED", "true"),
                        "",
                        List.of(PYTHON, file.toString(), folder.toString()))
                .succeeded();
    }
}
