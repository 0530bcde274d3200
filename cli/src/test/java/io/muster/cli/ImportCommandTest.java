package io.muster.cli;

import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.volume;
import static io.muster.cli.Samples.with;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Unmanaged;
import io.muster.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ImportCommandTest extends CommandFixture {
    private static final String UNMANAGED = "GET /v1/accounts/lab/unmanaged";
    private static final String VM =
            "/subscriptions/s/resourceGroups/Shop/providers/Microsoft.Compute/virtualMachines/Reports";

    private static final String SAVED = """
            {"version": 4, "terraform_version": "1.11.4", "serial": 9, "outputs": {}, "resources": [
              {"mode": "data", "type": "aws_instance", "name": "theirs", "instances": [{"attributes": {"id": "i-9"}}]},
              {"mode": "managed", "type": "aws_ebs_volume", "name": "data", "instances": [{"attributes": {"id": "vol-1"}}]},
              {"mode": "managed", "type": "aws_instance", "name": "web", "instances": [
                {"index_key": 0, "attributes": {"id": "i-1", "user_data": "hush"}},
                {"index_key": 1, "status": "tainted", "attributes": {"id": "i-2"}},
                {"index_key": 1, "deposed": "1a2b3c4d", "attributes": {"id": "i-9"}}]},
              {"module": "module.site[\\"eu\\"].module.app", "mode": "managed", "type": "aws_instance", "name": "this",
               "instances": [{"index_key": "Grün One", "attributes": {"id": "i-3"}}]}]}
            """;

    private static final String SHOWN = """
            {"format_version": "1.0", "terraform_version": "1.11.4", "values": {"root_module": {
              "resources": [
                {"mode": "data", "type": "aws_instance", "name": "theirs", "values": {"id": "i-9"}},
                {"mode": "managed", "type": "aws_ebs_volume", "name": "data", "values": {"id": "vol-1"}},
                {"mode": "managed", "type": "aws_instance", "name": "web", "index": 0, "values": {"id": "i-1", "user_data": "hush"}},
                {"mode": "managed", "type": "aws_instance", "name": "web", "index": 1, "tainted": true, "values": {"id": "i-2"}},
                {"mode": "managed", "type": "aws_instance", "name": "web", "index": 1, "deposed_key": "1a2b3c4d", "values": {"id": "i-9"}}],
              "child_modules": [{"address": "module.site[\\"eu\\"]", "child_modules": [{"address": "module.site[\\"eu\\"].module.app",
                "resources": [{"mode": "managed", "type": "aws_instance", "name": "this", "index": "Grün One", "values": {"id": "i-3"}}]}]}]}}}
            """;

    @BeforeEach
    void haveInstances() {
        server.on(LIST, page());
        offer(free("i-1", "Front Door"), free("i-2", null), free("i-3", null), free("i-9", "other"));
    }

    static Stream<byte[]> states() {
        // PowerShell's `>` writes UTF-16.
        return Stream.of(
                SAVED.getBytes(UTF_8),
                SHOWN.getBytes(UTF_8),
                SAVED.replace("\n", "\r\n").getBytes(UTF_16));
    }

    @ParameterizedTest
    @MethodSource("states")
    void aStateBecomesAFleetOfProtectedAdoptions(byte[] state) throws IOException {
        String file = Files.write(folder.resolve("terraform.tfstate"), state).toString();

        assertThat(run("import", "--account", "lab", "--terraform", file, "--fleet", "shop"))
                .isZero();

        assertThat(out.toString()).isEqualTo("""
                # front-door is aws_instance.web[0]
                # web-1 is aws_instance.web[1]
                # site-eu-app-this-grun-one is module.site["eu"].module.app.aws_instance.this["Grün One"]
                fleet: shop
                machines:
                  - name: front-door
                    account: lab
                    adopt: i-1
                    protect: true
                  - name: web-1
                    account: lab
                    adopt: i-2
                    protect: true
                  - name: site-eu-app-this-grun-one
                    account: lab
                    adopt: i-3
                    protect: true
                """);
        assertThat(err.toString().lines())
                .containsExactly(
                        "warning: left out aws_instance.web[1] (i-9): it is deposed, and Terraform is still to destroy it",
                        "The state's other resources stay with Terraform: aws_ebs_volume");
        assertThat(server.calls()).extracting(Call::route).containsExactly(UNMANAGED, LIST);
    }

    @ParameterizedTest
    @CsvSource({
        "openstack_compute_instance_v2, id, 5ab45d8e-18e6-4af7-b513-779ca8437d78",
        "aws_spot_instance_request, spot_instance_id, i-1",
        "azurerm_linux_virtual_machine, id, " + VM,
        "azurerm_windows_virtual_machine, id, " + VM,
        "azurerm_virtual_machine, id, " + VM,
        "maas_instance, id, 4y3h7n"
    })
    void everyKindOfInstanceIsReadAndGetsTheCloudsSpellingOfItsId(String type, String attribute, String id) {
        String listed = id.replace("Shop", "SHOP");
        offer(free(listed, "reports"));
        input = """
                {"version": 4, "resources": [{"mode": "managed", "type": "%s", "name": "a", "instances": [{"attributes": {"%s": "%s"}}]}]}
                """.formatted(type, attribute, id);

        assertThat(run("import", "--account", "lab", "--terraform", "-")).isZero();
        assertThat(out.toString()).contains("- name: reports").containsPattern("adopt: \"?" + listed);
    }

    @Test
    void whatIsAnothersOrIsGoneIsLeftOutAndTheJsonIsAFleetFileToo() throws IOException {
        server.on(
                UNMANAGED,
                new Response(200, Json.write(new Unmanaged.Page("lab", List.of(free("i-1", "web")), List.of("i-2")))));
        input = SAVED;

        assertThat(run("import", "--account", "lab", "--terraform", "-", "--json"))
                .isZero();

        assertThat(err.toString())
                .contains(
                        "(i-2): a machine of this or another installation has it",
                        "(i-3): account lab has no such instance");
        assertThat(json().path("x-leftOut").findValuesAsText("id")).containsExactly("i-2", "i-9", "i-3");
        assertThat(json().at("/x-addresses/web").asText()).isEqualTo("aws_instance.web[0]");
        assertThat(adoptions()).containsExactly("web=i-1");
    }

    @Test
    void withoutAStateEveryInstanceGetsANameThatIsValidAndFree() {
        server.on(
                LIST,
                page(
                        machine("web", "provisioned"),
                        machine("old", "destroyed"),
                        with(machine("db", "destroyed"), volume("db", "data", "detached"))));
        offer(
                free("i-1", "web"),
                free("i-2", "WEB"),
                free("i-3", "web-2"),
                free("i-4", "db"),
                free("i-5", "数据库"),
                free("i-6", "x\n- name: y\u001b[2J"),
                new Unmanaged("i-7", "old", "ACTIVE", true));

        assertThat(run("import", "--account", "lab")).isZero();

        assertThat(adoptions())
                .containsExactlyInAnyOrder(
                        "web-3=i-1", "web-4=i-2", "web-2=i-3", "db-2=i-4", "i-5=i-5", "x-name-y-2j=i-6", "old=i-7");
        assertThat(out.toString()).contains("# old is a stray");
    }

    @Test
    void theWrongAccountPrintsNoFile() {
        offer();
        input = SAVED;

        assertThat(run("import", "--account", "lab", "--terraform", "-")).isEqualTo(1);

        assertThat(err.toString()).contains("no instance of the state could be adopted in account lab");
        assertThat(out.toString()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                | is empty
            {"version": 3, "serial": 1, "modules": ["hush"]}                  | has state format 3
            {"version": 5, "serial": 1, "resources": []}                      | has state format 5
            {"version": 3, "serial": 1, "backend": {"token": "hush"}}         | only says which backend
            {"version": 3, "checkpoint": {"stack": "hush"}}                   | is not a state of Terraform
            {"serial": 1, "encrypted_data": "hush"}                           | is encrypted
            {"format_version": "1.2", "planned_values": {}}                   | is a plan
            {"format_version": "1.0", "valid": true}                          | is not a state of Terraform
            {"format_version": "2.0", "values": {}}                           | does not know
            {"format_version": "1.0"}                                         | the state has no instance.
            {"version": 4, "resources": [{"type": "google_compute_instance"}]} | no instance, only google_compute_instance
            {"version": 4, "resources": [{"type": "hush                       | is cut short (line 1)
            {"version": 4, "resources": []} hush                              | is not one JSON document
            ["hush"]                                                          | is not a state of Terraform
            resource "aws_instance" "hush" {}                                 | is a configuration
            'fleet: hush'                                                     | is a fleet file
            PK\3\4hush                                                        | is a saved plan
            """)
    void aFileOfAnotherKindIsNamedForWhatItIsAndNeverQuoted(String text, String cause) {
        input = text;

        assertThat(run("import", "--account", "lab", "--terraform", "-")).isEqualTo(1);

        assertThat(err.toString()).contains(cause).doesNotContain("hush").hasLineCount(1);
        assertThat(out.toString()).isEmpty();
        assertThat(server.calls()).isEmpty();
    }

    @Test
    void aMissingFileIsNamed() {
        assertThat(run(
                        "import",
                        "--account",
                        "lab",
                        "--terraform",
                        folder.resolve("absent").toString()))
                .isEqualTo(1);
        assertThat(err.toString()).contains("cannot read", "absent").hasLineCount(1);
    }

    private void offer(Unmanaged... instances) {
        server.on(UNMANAGED, new Response(200, Json.write(new Unmanaged.Page("lab", List.of(instances), List.of()))));
    }

    private static Unmanaged free(String id, String name) {
        return new Unmanaged(id, name, "ACTIVE", false);
    }

    /** What the server would read in the output, as NAME=ID. */
    private Stream<String> adoptions() {
        return Samples.specs(out.toString()).stream()
                .map(spec -> spec.entry().path("name").asText() + "="
                        + spec.entry().path("adopt").asText());
    }
}
