package io.muster.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComposeFileTest {
    @Test
    void portsArePublishedOnLoopbackOnly() {
        assertThat(ComposeFile.services().findValues("ports").stream().flatMap(JsonNode::valueStream))
                .isNotEmpty()
                .allMatch(port -> port.asText().startsWith("127.0.0.1:"));
    }

    @Test
    void everythingThatKeepsRunningHasAHealthCheck() {
        assertThat(ComposeFile.services().properties())
                .filteredOn(service -> service.getValue().has("restart"))
                .hasSize(10)
                .allMatch(service -> service.getValue().path("healthcheck").has("test"));
    }

    @ParameterizedTest
    @MethodSource("io.muster.stack.ComposeFile#serviceContainers")
    void aServiceMountsTheFilesThatItIsToldOfAndNothingElse(String container) {
        List<String> folders = ComposeFile.environment(container).entrySet().stream()
                .filter(setting -> setting.getKey().matches(".*_(FILE|DIR)"))
                .map(setting -> setting.getKey().endsWith("_DIR")
                        ? setting.getValue()
                        : Path.of(setting.getValue()).getParent())
                .map(folder -> folder + ":ro")
                .toList();
        assertThat(ComposeFile.volumes(container))
                .map(volume -> volume.substring(volume.indexOf(':') + 1))
                .containsExactlyInAnyOrderElementsOf(folders);
    }

    @ParameterizedTest
    @MethodSource("io.muster.stack.ComposeFile#serviceContainers")
    void everySecretThatAServiceMountsIsGenerated(String container) {
        assertThat(ComposeFile.volumes(container))
                .filteredOn(volume -> volume.contains(":/secrets/"))
                .map(volume -> volume.replace(":ro", ""))
                .isNotEmpty()
                .isSubsetOf(ComposeFile.volumes("secrets"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"aws", "azure", "openstack", "maas"})
    void eachCloudHasAProvisionerThatAloneMountsItsCredentials(String cloud) {
        assertThat(ComposeFile.environment("provisioner-" + cloud)).containsEntry("MUSTER_CLOUDS", cloud);
        assertThat(ComposeFile.volumes("simulator")).contains("sim-" + cloud + ":/simulator/" + cloud);
        assertThat(ComposeFile.serviceContainers())
                .filteredOn(container -> ComposeFile.volumes(container).stream()
                        .anyMatch(volume -> volume.matches("(simulator|sim-" + cloud + "):.*")))
                .containsExactly("provisioner-" + cloud);
    }

    @Test
    void thePrometheusExampleScrapesEveryService() throws IOException {
        assertThat(Files.readString(ComposeFile.PATH.resolveSibling("examples/prometheus/compose.yaml")))
                .contains(ComposeFile.serviceContainers().stream()
                        .map(name -> '"' + name + ":8080\"")
                        .toList());
    }

    @Test
    void theBrokerIsSetAsUpSetsIt() throws IOException {
        Properties local = new Properties();
        local.load(new StringReader(Kafka.settings(new Ports(StackOptions.DEFAULT_PORT))));
        local.keySet().removeAll(Set.of("listeners", "advertised.listeners", "controller.quorum.voters", "log.dirs"));
        Map<String, String> compose = ComposeFile.environment("kafka");
        assertThat(local.stringPropertyNames())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(compose)
                        .containsEntry(
                                "KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), local.getProperty(name)));
    }
}
