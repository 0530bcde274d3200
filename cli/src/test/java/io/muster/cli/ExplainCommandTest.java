package io.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainCommandTest extends CommandFixture {
    private static final String NO_CORES = "Quota exceeded for cores: Requested 4, but already used 18 of 20 cores";

    private List<JsonNode> lines() {
        return out.toString()
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
    }

    @Test
    void itPrintsTheCategoryTheDecisionTheRuleAndTheAdvice() {
        assertThat(run("explain", "--cloud", "openstack", NO_CORES, "(HTTP 403)"))
                .isZero();
        assertThat(out.toString())
                .contains(
                        "category  quota",
                        "limit     cores, 18 used, at most 20",
                        "suspend the machines that need cores",
                        "rule      openstack.quota-by-size: The project is out of",
                        "advice    Raise the project's compute quota",
                        "read as   openstack, HTTP status 403");
    }

    @Test
    void itReadsStandardInputAndDoesWithoutACloud() throws IOException {
        input = "│ Error: Quota exceeded for cores: Requested 4,\r\n│ but already used 18 of 20 cores\r\n";
        assertThat(run("explain", "--json")).isZero();
        assertThat(json().at("/limit/used").asInt()).isEqualTo(18);
    }

    @Test
    void everyLineGetsOneAnswerEvenABadOne() {
        input = "\uFEFF"
                + String.join(
                        "\n",
                        "{\"cloud\": \"aws\", \"operation\": \"destroy\", \"status\": 400, \"code\": null, \"message\": \"No\"}\r",
                        "not JSON",
                        "",
                        "[]",
                        "{\"message\": \"No\", \"status\": \"teapot\"}",
                        "{\"message\": \"" + "x".repeat(300_000) + "\"}",
                        "{\"cloud\": \"elsewhere\", \"status\": \"429\", \"message\": \"No\"}",
                        "{\"message\": \"An error occurred (VcpuLimitExceeded)\\nwhen calling\"}");

        assertThat(run("explain", "--jsonl")).isZero();

        assertThat(lines())
                .map(line ->
                        line.has("problem") ? "problem" : line.get("category").asText())
                .containsExactly(
                        "invalid", "problem", "problem", "problem", "problem", "problem", "throttled", "quota");
        assertThat(lines())
                .allSatisfy(line ->
                        assertThat(line.fieldNames()).toIterable().contains("category", "decision", "rule", "advice"));
        assertThat(lines().get(0).get("decision").asText()).isEqualTo("suspend the machine");
    }

    @Test
    void theCloudsRulesCanBeLeftOutByOptionOrByVariable() {
        run("explain", "--json", "--general-only", NO_CORES);
        environment.put("MUSTER_GENERAL_ONLY", "1");
        run("explain", "--json", NO_CORES);

        assertThat(lines())
                .hasSize(2)
                .allMatch(line -> line.get("rule").asText().startsWith("general."));
    }

    @Test
    void theDecisionFollowsTheHomesPolicyAndTheAccount() throws IOException {
        Files.writeString(
                folder.resolve("policy.yaml"),
                "{policy: {transient: {deadline: 1h}}, accounts: {lab: {transient: {retries: 2}}}}");
        run("explain", "--json", "HTTP 503");
        run("explain", "--json", "--account", "lab", "HTTP 503");

        assertThat(lines())
                .map(line -> line.get("decision").asText())
                .containsExactly(
                        "retry for up to 1h, then suspend the machine",
                        "retry up to 2 times for up to 1h, then suspend the machine");
    }

    @Test
    void aPolicyFileIsCheckedWithNoErrorToExplain() throws IOException {
        Path file = Files.writeString(folder.resolve("ours.yaml"), "policy:\n  quota: {retries: 1}\n");
        assertThat(run("explain", "--policy", file.toString())).isZero();
        assertThat(out.toString()).contains("is a valid policy file");

        Files.writeString(file, "policy:\n  quota: {retrys: 1}\n");
        assertThat(run("explain", "--policy", file.toString())).isEqualTo(1);
        assertThat(err.toString()).contains(file + ":2: unknown key `retrys`");
    }

    @Test
    void badInputNamesItsCause() {
        assertThat(run("explain")).isEqualTo(1);
        assertThat(run("explain", "--cloud", "gcp", "No")).isEqualTo(1);
        assertThat(run("explain", "--jsonl", "No")).isEqualTo(1);
        assertThat(run("explain", "--policy", folder.resolve("absent.yaml").toString(), "No"))
                .isEqualTo(1);
        assertThat(err.toString())
                .contains(
                        "no error to explain",
                        "one of aws, azure, openstack, maas",
                        "takes no TEXT",
                        "there is no file");
        assertThat(out.toString()).isEmpty();
    }
}
