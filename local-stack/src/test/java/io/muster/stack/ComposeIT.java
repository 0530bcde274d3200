package io.muster.stack;

import static io.muster.stack.StackClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.testcontainers.containers.ComposeContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.junit.jupiter.Testcontainers;

/** Builds and runs {@code docker-compose.yml}. It needs a Docker engine. */
@Tag("compose")
@Testcontainers
class ComposeIT {
    private static final Duration START_LIMIT = Duration.ofMinutes(10);
    private static final String FLEET = """
            {"name": "web", "account": "sim-openstack", "image": "base", "size": "small", "network": "private"}
            """;

    private final Ports ports = new Ports(LocalStack.freePort());

    @Test
    void aMachineIsProvisionedAndTheHostReachesKafka() throws Exception {
        try (ComposeContainer compose = compose()) {
            compose.start();
            String token = compose.getContainerByServiceName("request-service-1")
                    .orElseThrow()
                    .execInContainer("cat", "/secrets/token/secret")
                    .getStdout();

            HttpResponse<String> accepted = send(request("/v1/machines", token)
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(FLEET)));

            assertThat(accepted.statusCode()).as(accepted.body()).isEqualTo(202);
            eventually().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                String status = send(request("/v1/machines/web", token)).body();
                assertThat(new ObjectMapper().readTree(status).path("phase").asText())
                        .as(status)
                        .isEqualTo("provisioned");
            });
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", Ports.address(ports.kafka())))) {
                assertThat(admin.listTopics().names().get()).contains("muster.requests", "muster.status");
            }
        }
    }

    private ComposeContainer compose() {
        ComposeContainer compose = new ComposeContainer(ComposeFile.PATH.toFile())
                .withBuild(true)
                .withPull(false)
                .withRemoveImages(ComposeContainer.RemoveImages.LOCAL)
                .withStartupTimeout(START_LIMIT)
                .withEnv("MUSTER_HTTP_PORT", Integer.toString(ports.of(Service.REQUEST)))
                .withEnv("MUSTER_KAFKA_PORT", Integer.toString(ports.kafka()))
                .withEnv("MUSTER_SIMULATOR_PORT", Integer.toString(ports.simulator()));
        // Whatever the caller has set, this test never gets real accounts.
        for (String cloud : List.of("aws", "azure", "openstack", "maas")) {
            compose.withEnv("MUSTER_" + cloud.toUpperCase(Locale.ROOT) + "_DIR", "sim-" + cloud);
        }
        for (String container : ComposeFile.serviceContainers()) {
            compose.waitingFor(container + "-1", Wait.forHealthcheck().withStartupTimeout(START_LIMIT));
        }
        return compose;
    }

    private HttpRequest.Builder request(String path, String token) {
        return HttpRequest.newBuilder(URI.create(ports.url(Service.REQUEST) + path))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + token);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
