package io.muster.cli;

import static io.muster.cli.Samples.entry;
import static io.muster.cli.Samples.list;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.core.api.AppliedSpec;
import io.muster.core.json.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GetCommandTest extends CommandFixture {
    private static final String SPECS = "GET /v1/specs";

    @Test
    void likeMachinesBecomeOneEntryAndSecretsAreMasked() {
        apply("""
                fleet: shop
                machines:
                  - {name: web, count: 3, account: lab, image: base, size: small, zone: [az1, az2], spread: true, userData: hush}
                """);

        assertThat(run("get", "--fleet", "shop")).isZero();

        assertThat(out.toString())
                .contains("- name: web\n", "count: 3", "spread: true", "userData: \"(secret)\"")
                .doesNotContain("hush");
        assertThat(server.calls(SPECS)).extracting(Call::query).containsExactly("limit=1000&fleet=shop");
    }

    @Test
    void whatIsPrintedReadsBackAsTheSameSpecs() {
        List<AppliedSpec> applied = apply("""
                fleet: shop
                defaults: {account: lab, image: base, size: small}
                machines:
                  - {name: web, count: 5, zone: [az1, az2], network: [a, b], spread: true}
                  - {name: web-7, zone: [az1, az2], firstPlace: 2}
                  - {name: ci, count: 2, size: {cores: 2, memoryGb: 0.5}, ttl: 90m, priority: -5}
                  - {name: ci-3, ready: {http: 8080, path: "/up?a=b", within: 5m}}
                  - {name: db, volumes: [{sizeGb: 10}, {name: data, sizeGb: 500, keep: true}], protect: true}
                ---
                fleet: "007"
                machines:
                  - {name: "no", account: lab, adopt: "12345"}
                """);

        assertThat(run("get", "-l", "a=b")).isZero();

        assertThat(Samples.specs(out.toString())).containsExactlyInAnyOrderElementsOf(applied);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "~",
                "0x10",
                "1.10",
                "a: b # c",
                "*a",
                "it's \"so\"",
                "a\\b",
                "${x}",
                "two  spaces",
                "grüß 😀",
                "a\u200db"
            })
    void aLabelReadsBackAsItself(String label) {
        ObjectNode entry = Json.read("{\"name\": \"web\", \"account\": \"lab\", \"adopt\": \"i-1\"}", ObjectNode.class);
        entry.putObject("labels").put("note", label);
        server.on(SPECS, list("specs", List.of(new AppliedSpec("shop", entry))));

        assertThat(run("get", "web")).isZero();

        assertThat(Samples.specs(out.toString())
                        .get(0)
                        .entry()
                        .at("/labels/note")
                        .asText())
                .isEqualTo(label);
    }

    @Test
    void jsonHasOneSpecForEachMachine() throws IOException {
        apply("machines: [{name: web, count: 2, account: lab, image: base, size: small}]");

        assertThat(run("get", "web-1", "web-2", "--json")).isZero();
        assertThat(json().findValuesAsText("name")).containsExactly("web-1", "web-2");
    }

    @ParameterizedTest
    @CsvSource({
        "get web, there is no spec for web",
        "get --fleet shop, no machine matches --fleet shop",
        "get, give either names"
    })
    void nothingToGetPrintsNoFile(String arguments, String cause) {
        server.on(SPECS, list("specs", List.of()));

        assertThat(run(arguments.split(" ", -1))).isEqualTo(1);
        assertThat(err.toString()).contains(cause);
        assertThat(out.toString()).isEmpty();
    }

    private List<AppliedSpec> apply(String file) {
        List<AppliedSpec> specs = Samples.specs(file);
        server.on(SPECS, list("specs", specs));
        return specs;
    }
}
