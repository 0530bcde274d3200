package io.muster.cli;

import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InventoryCommandTest extends CommandFixture {
    @BeforeEach
    void haveMachines() {
        ObjectNode web = machine("web-1", "provisioned")
                .put("privateAddress", "10.0.0.7")
                .put("publicAddress", "192.0.2.7");
        web.putObject("labels").put("cost-centre", "a.b").put("note", "{{ 1 + 1 }}");
        server.on(
                LIST,
                page(
                        web,
                        machine("web-2", "provisioning"),
                        machine("node", "provisioned").put("privateAddress", "not an address")));
    }

    @Test
    void aScriptsAnswerHasOnlyProvisionedMachinesInGroupsThatAnsibleCanName() throws IOException {
        assertThat(run("inventory", "--list")).isZero();

        assertThat(json().at("/fleet_shop/hosts")).hasToString("[\"node\",\"web-1\"]");
        assertThat(json().at("/label_cost_centre_a_b/hosts")).hasToString("[\"web-1\"]");
        assertThat(json().at("/_meta/hostvars/web-1/ansible_host").asText()).isEqualTo("192.0.2.7");
        assertThat(json().at("/_meta/hostvars/node").has("ansible_host")).isFalse();
    }

    @Test
    void aLabelIsNeverATemplate() throws IOException {
        assertThat(run("inventory", "--static", "--private")).isZero();

        assertThat(json().at("/all/hosts/web-1/muster_labels/note"))
                .hasToString("{\"__ansible_unsafe\":\"{{ 1 + 1 }}\"}");
        assertThat(json().at("/all/hosts/web-1/ansible_host").asText()).isEqualTo("10.0.0.7");
        assertThat(json().at("/all/children/zone_az1/hosts")).hasSize(2);
    }

    @Test
    void oneHostsVariablesStandAlone() throws IOException {
        assertThat(run("inventory", "--host", "web-1")).isZero();

        assertThat(json().path("muster_account").asText()).isEqualTo("lab");
    }

    @Test
    void aHostHasItsReadinessExpiryNamesAndAttachedVolumes() throws IOException {
        ObjectNode db = machine("db", "provisioned")
                .put("ready", true)
                .put("expiresAt", "2026-12-25T12:30:00Z")
                .put("hostname", "{{ db }}");
        db.putArray("addresses").add("10.0.0.7").add("{{ 1 }}").add("fd00::7");
        db.putArray("volumes")
                .add(Samples.volume("db", "data", "attached"))
                .add(Samples.volume("db", "old", "detached"));
        server.on(LIST, page(db));

        assertThat(run("inventory", "--host", "db")).isZero();

        assertThat(json().path("muster_ready").asBoolean()).isTrue();
        assertThat(json().path("muster_expires_at").asText()).isEqualTo("2026-12-25T12:30:00Z");
        assertThat(json().at("/muster_hostname/__ansible_unsafe").asText()).isEqualTo("{{ db }}");
        assertThat(json().path("muster_addresses")).hasToString("[\"10.0.0.7\",\"fd00::7\"]");
        assertThat(json().path("muster_volumes")).hasToString("{\"data\":{\"size_gb\":500,\"id\":\"vol-1\"}}");
    }
}
