package io.muster.system;

import static io.muster.system.Stack.assertProblem;
import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.spec.ReadyUrls;
import io.muster.core.spec.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedStack.class)
class AccessIT {
    private final Stack stack;

    AccessIT(Stack stack) {
        this.stack = stack;
    }

    private String newToken(String file) {
        String token = UUID.randomUUID().toString();
        stack.write("tokens/" + file, token + "\n");
        soon().until(() -> stack.callAs(token, "GET", "/v1/holds", "").status() == 200);
        return token;
    }

    private String readyUrl(JsonNode machine) {
        return ReadyUrls.of(
                stack.about("/url"),
                new Vault(stack.read("secrets/key")),
                machine.path("name").asText(),
                machine.path("uid").asText());
    }

    private static Stack.Answer phoneHome(String url) {
        return Stack.callAt(
                url,
                "POST",
                "instance_id=i-1&pub_key_rsa=" + "A".repeat(3000),
                "Content-Type",
                "application/x-www-form-urlencoded");
    }

    @ParameterizedTest
    @EnumSource
    void atEveryServicesPortOnlyHealthIsOpen(Service service) {
        String url = service.url(stack);
        String token = stack.read("token");

        for (String path : List.of(
                "/q/metrics",
                "/q/openapi",
                "/v1/machines",
                "/nothing",
                "/q/health/../metrics",
                "/v1/ready/../machines",
                "/v1/ready/%2e%2e/machines",
                "/console/../q/metrics")) {
            assertProblem(Stack.callAt(url + path, "GET", ""), 401, "Authorization: Bearer");
        }
        assertProblem(
                Stack.callAt(url + "/q/metrics", "GET", "", "Authorization", "Bearer " + token + "x"), 401, "unknown");
        assertThat(Stack.callAt(url + "/q/metrics", "GET", "", "Authorization", "bearer " + token)
                        .body())
                .contains("muster_working");
        assertThat(Stack.callAt(url + "/q/health/ready", "GET", "").status()).isEqualTo(200);
    }

    @Test
    void aNamedTokenIsTheActorInHistoryUntilItsFileIsDeleted() throws IOException {
        String token = newToken("deployer.write");

        assertThat(stack.callAs(token, "POST", "/v1/machines", fleet("named", 1))
                        .status())
                .isEqualTo(202);
        Files.delete(stack.home.resolve("tokens/deployer.write"));
        soon().until(() -> stack.callAs(token, "GET", "/v1/holds", "").status() == 401);
        stack.call("DELETE", "/v1/machines/named-1", "");

        stack.awaitAll("named", 1, "destroyed");
        assertThat(texts(stack.history("named-1"), "/actor")).containsSubsequence("deployer", "token");
    }

    @Test
    void aReadyUrlNeedsNoTokenAndTellsAndLeavesNothing() {
        String fleet = fleet("phoning", 2, "\"ready\": {\"signal\": true}");
        stack.apply(fleet);
        String former = readyUrl(stack.awaitAll("phoning", 2, "provisioned").get(1));
        stack.call("POST", "/v1/machines?replace=phoning-2", fleet);
        String url = readyUrl(stack.machines("phoning").get(0));
        Stack.Answer unknown = phoneHome(url.replace("phoning-1", "nobody"));

        assertProblem(unknown, 404, "no machine's");
        assertThat(Stream.of(
                                former,
                                url + "0",
                                url + "/more",
                                url.replace("phoning-1", "phoning-2"),
                                url.replace("phoning-1", "%00"))
                        .map(AccessIT::phoneHome))
                .containsOnly(unknown);
        assertThat(Stack.callAt(url, "GET", "")).isEqualTo(unknown);
        assertThat(Stream.generate(() -> phoneHome(url + "0")).limit(30)).containsOnly(unknown);
        assertThat(Stack.callAt(url, "POST", "x".repeat(70_000)).status()).isIn(413, 0);
        assertThat(texts(stack.machines("phoning"), "/ready")).containsOnly("false");

        assertThat(phoneHome(url)).isEqualTo(new Stack.Answer(204, "", ""));
        soon().until(() -> texts(stack.machines("phoning"), "/ready").equals(List.of("true", "false")));
        assertThat(texts(stack.history("phoning-1"), "/actor")).contains("(readyUrl)");
        assertThat(Stream.generate(() -> phoneHome(url).status()).limit(200).anyMatch(status -> status == 429))
                .isTrue();
        assertThat(List.of(
                        stack.read("logs/request-service.log"),
                        stack.get("/q/metrics").body()))
                .noneMatch(text -> text.contains(url.replaceFirst(".*/", "")));
        stack.destroyFleet("phoning");
        assertThat(phoneHome(url)).isEqualTo(unknown);
    }

    @Test
    void aReadOnlyTokenMayLookAndPlanAndChangesNothing() throws IOException {
        stack.apply(fleet("watched", 1));
        List<JsonNode> before = stack.awaitAll("watched", 1, "provisioned");
        String token = newToken("viewer.read");

        for (String route : List.of(
                "POST /v1/machines",
                "POST /v1/machines/watched-1/retry",
                "POST /v1/machines/watched-1/stop",
                "POST /v1/machines/watched-1/ready",
                "POST /v1/machines/watched-1/forget",
                "GET /v1/machines/watched-1/logs",
                "POST /v1/ready/../machines",
                "DELETE /v1/volumes/watched-1/data",
                "DELETE /v1/machines/watched-1",
                "DELETE /v1/machines?fleet=watched",
                "POST /v1/plans/../machines",
                "POST /v1/pools/watched/scale",
                "POST /v1/pools/watched/rollout",
                "POST /v1/pools/watched/claims",
                "DELETE /v1/pools/watched",
                "POST /v1/replays",
                "POST /v1/accounts/sim-openstack/pause")) {
            String[] words = route.split(" ", -1);
            assertProblem(stack.callAs(token, words[0], words[1], fleet("watched", 2)), 403, "`viewer` may only read");
        }
        assertThat(stack.callAs(token, "POST", "/v1/plans", fleet("watched", 2)))
                .extracting(Stack.Answer::status)
                .isNotEqualTo(403)
                .isEqualTo(stack.call("POST", "/v1/plans", fleet("watched", 2)).status());
        assertThat(stack.callAs(token, "GET", "/v1/pools", "").status()).isEqualTo(200);
        assertThat(stack.callAs(token, "GET", "/q/metrics", "").status()).isEqualTo(200);
        assertThat(texts(stack.machines("watched"), "/revision")).isEqualTo(texts(before, "/revision"));
        assertThat(stack.servers("watched")).hasSize(1);
        Files.delete(stack.home.resolve("tokens/viewer.read"));
    }
}
