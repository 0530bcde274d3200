package io.muster.cli;

import static io.muster.cli.PoolSamples.poolReceipt;
import static io.muster.cli.PoolSamples.poolReply;
import static io.muster.cli.Samples.list;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Response;
import io.muster.core.api.AppliedSpec;
import io.muster.core.api.Receipt;
import io.muster.core.files.Documents;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.PoolEntries;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pools in the files that are sent and in those that {@code get} prints, judged by the server's reader. */
class PoolFilesTest extends CommandFixture {
    private static final String POOL_SPECS = "GET /v1/pool-specs";
    private static final Vault VAULT = new Vault("a key that is long enough for the vault");
    private static final String DEFAULTS = "defaults: {account: lab, image: base, size: small}\n";

    private static final String FILE = "fleet: shop\n" + DEFAULTS + """
            pools:
              - name: web
                count: 5
                zone: [az1, az2]
                spread: true
                network: private
                labels: {team: web, tier: "1"}
                rollout: {maxSurge: 25%, maxUnavailable: 1}
                heal: false
                maxAge: 30d
                overflow: [{account: prod, network: null, labels: {tier: null}, userData: hush}]
              - {name: ci, count: 0, heal: {after: 90s, atMost: 2}}
            """;

    @BeforeEach
    void answer() {
        server.on("GET /v1/accounts", new Response(200, """
                {"accounts": [{"name": "lab", "cloud": "openstack"}, {"name": "prod", "cloud": "openstack"}]}"""));
        server.on(APPLY, poolReply(poolReceipt("web", Receipt.Action.CREATE)));
        server.on("GET /v1/specs", list("specs", Samples.specs("fleet: shop\n" + DEFAULTS + "machines: [{name: db}]")));
        server.on(
                POOL_SPECS,
                list(
                        "specs",
                        read(FILE).pools().stream()
                                .map(pool -> new AppliedSpec(
                                        pool.fleet(),
                                        PoolEntries.of(pool.name(), pool.count(), pool.spec(), pool.limits())))
                                .toList()));
    }

    @Test
    void variablesDefaultsAndUserDataFilesReachPoolsAndTheirOverflow() throws IOException {
        write("boot.sh", "#!/bin/sh\necho usual\n");
        write("prod.sh", "#!/bin/sh\necho prod\n");
        String file = write("shop.yaml", """
                defaults: {account: lab, image: base, size: small, userDataFile: boot.sh, labels: {env: "${env}"}}
                pools:
                  - name: web
                    count: ${n}
                    heal: false
                    rollout: {maxSurge: "${n}"}
                    overflow:
                      - {account: "${env}", userDataFile: "${env}.sh"}
                      - {size: large}
                      - {size: tiny, userDataFile: null}
                """);

        assertThat(run("apply", file, "--var", "n=2", "--var", "env=prod"))
                .as(err.toString())
                .isZero();

        assertThat(read(server.calls(APPLY).get(0).bodyAsLatin1()).pools())
                .containsExactlyElementsOf(read("""
                defaults: {account: lab, image: base, size: small, userData: "#!/bin/sh\\necho usual\\n", labels: {env: prod}}
                pools:
                  - name: web
                    count: 2
                    heal: false
                    rollout: {maxSurge: 2}
                    overflow:
                      - {account: prod, userData: "#!/bin/sh\\necho prod\\n"}
                      - {size: large}
                      - {size: tiny, userData: null}
                """).pools());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pools: [{name: web, count: 1}] | pool `web` is named in both
            machines: [{name: web-7}]      | b.yaml has a name that belongs to pool `web` in
            """)
    void aClashBetweenTwoFilesNamesBoth(String other, String cause) throws IOException {
        write("a.yaml", DEFAULTS + "pools: [{name: web, count: 1}]");
        write("b.yaml", DEFAULTS + other);

        assertThat(run("apply", folder.toString())).isEqualTo(1);

        assertThat(err.toString()).contains(cause, "a.yaml", "b.yaml");
        assertThat(server.calls(APPLY)).isEmpty();
    }

    @Test
    void whatGetPrintsForAFleetReadsBackAsTheSamePools() {
        assertThat(run("get", "--fleet", "shop")).isZero();

        assertThat(out.toString()).startsWith("# (secret) stands for").doesNotContain("hush");
        Request.Apply printed = read(out.toString().replace("\"(secret)\"", "hush"));
        assertThat(printed.pools()).containsExactlyElementsOf(read(FILE).pools());
        assertThat(printed.machines()).extracting(Request.Wanted::name).containsExactly("db");
    }

    @Test
    void getOfAPoolPrintsNoMachines() {
        assertThat(run("get", "--pool", "web")).isZero();

        assertThat(out.toString()).contains("\npools:\n").doesNotContain("machines:");
        assertThat(server.calls())
                .extracting(call -> call.route() + "?" + call.query())
                .containsExactly(POOL_SPECS + "?limit=1000&name=web");
    }

    @Test
    void aLabelSelectsPoolsToo() throws IOException {
        assertThat(run("get", "-l", "team=web", "--json")).isZero();
        assertThat(json().path("pools").findValuesAsText("name")).containsExactly("web");
    }

    @Test
    void anUnknownPoolPrintsNoFile() {
        assertThat(run("get", "--pool", "web", "--pool", "wbe")).isEqualTo(1);

        assertThat(err.toString()).contains("there is no spec for pool wbe");
        assertThat(out.toString()).isEmpty();
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static Request.Apply read(String file) {
        CloudKind cloud = new CloudKind("openstack");
        return new RequestReader(Map.of("lab", cloud, "prod", cloud), VAULT)
                .readFleets(Documents.parse(file.getBytes(UTF_8)));
    }
}
