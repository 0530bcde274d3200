package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** {@code plan}, {@code --replace}, {@code protect} and {@code inventory}, as an operator uses them. */
@ExtendWith(SharedStack.class)
class PlanIT {
    private static final String EVERY_CLOUD = """
            fleet: foreseen
            machines:
              - {name: seen-os, count: 9997, account: sim-openstack, image: base, size: small, network: private, userData: "%1$s"}
              - {name: seen-aws, account: sim-aws, image: no-such-image, size: t3.small}
              - {name: seen-maas, account: sim-maas, image: noble}
              - name: seen-azure
                account: sim-azure
                image: MicrosoftWindowsServer:WindowsServer:2022-datacenter-g2:latest
                size: Standard_B2s
                network: private
                azure: {os: windows, adminUser: ops, adminPassword: "%1$s"}
            """;

    private final Stack stack;

    PlanIT(Stack stack) {
        this.stack = stack;
    }

    @Test
    void aPlanOfTenThousandMachinesOnFourCloudsWritesNothingAndLeaksNothing() {
        String secret = "Sw0rdfish-for-a-plan";
        long creates = stack.simulator().openStack().calls("nova.createServer");

        Stack.Answer answer = stack.call("POST", "/v1/plans", EVERY_CLOUD.formatted(secret));

        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        List<JsonNode> machines = Stack.items(answer.json().path("machines"));
        assertThat(Stack.texts(machines.subList(9995, 10_000), "/action"))
                .containsExactly("wait", "wait", "fail", "create", "create");
        assertThat(machines).allMatch(machine -> machine.path("warnings").isEmpty());
        assertThat(machines.get(9997).at("/error/message").asText()).contains("no-such-image");
        assertThat(Stack.texts(answer.json().path("shortfalls"), "/resource")).contains("instances", "cores");
        assertThat(stack.simulator().openStack().calls("nova.createServer")).isEqualTo(creates);
        assertThat(stack.machines("foreseen")).isEmpty();
        assertThat(answer.body()).doesNotContain(secret);
        Topics topics = new Topics(stack);
        assertThat(topics.values("muster.events", "seen-os-1")).isEmpty();
        for (String topic : List.of("muster.plan-questions", "muster.plan-answers")) {
            assertThat(topics.read(topic))
                    .isNotEmpty()
                    .noneMatch(record -> record.value().contains(secret));
        }
    }

    @Test
    void aReplaceEndsWithExactlyOneNewInstanceUnlessTheMachineIsProtected(@TempDir Path folder) throws IOException {
        String fleet = Stack.fleet("swap", 2);
        Path file = Files.writeString(folder.resolve("swap.json"), Stack.fleet("swap", 2, "\"protect\": true"));
        stack.muster("apply", file.toString(), "--wait").succeeded();
        List<OpenStackLedger.ServerEntry> before = stack.servers("swap");
        long made = stack.simulator().openStack().ledger().created().servers();

        assertThat(stack.call("POST", "/v1/plans?replace=swap-2", fleet)
                        .json()
                        .at("/machines/1/refusal")
                        .asText())
                .contains("protected");
        assertThat(stack.call("POST", "/v1/machines?replace=swap-2", fleet).status())
                .isEqualTo(409);
        assertThat(stack.destroyFleet("swap").status()).isEqualTo(409);
        assertThat(stack.apply(fleet).status()).isEqualTo(202);
        Files.writeString(file, fleet);
        stack.musterWithInput("no\n", "apply", file.toString(), "--replace", "swap-2")
                .exited(1);
        assertThat(stack.servers("swap")).isEqualTo(before);

        stack.musterWithInput("yes\n", "apply", file.toString(), "--replace", "swap-2", "--wait")
                .succeeded();

        List<OpenStackLedger.ServerEntry> after = stack.servers("swap");
        assertThat(after)
                .extracting(OpenStackLedger.ServerEntry::id)
                .containsExactlyInAnyOrderElementsOf(Stack.texts(stack.machines("swap"), "/instanceId"));
        assertThat(after)
                .filteredOn(before::contains)
                .extracting(OpenStackLedger.ServerEntry::name)
                .singleElement()
                .asString()
                .startsWith("swap-1");
        assertThat(stack.simulator().openStack().ledger().created().servers()).isEqualTo(made + 1);
        JsonNode plan = stack.call("POST", "/v1/plans", Stack.fleet("swap", 1)).json();
        assertThat(plan.at("/machines/0/action").asText()).isEqualTo("keep");
        assertThat(plan.at("/machines/0/warnings")).isEmpty();
        assertThat(Stack.texts(plan.path("unlisted"), "/name")).containsExactly("swap-2");
        destroy("swap", 2);
    }

    @Test
    void anAbsentProvisionerIsAWarningWithinSeconds() {
        stack.processes().signal("provisioner-service", "STOP");
        try {
            Stack.Answer answer = assertTimeout(
                    Duration.ofSeconds(20), () -> stack.call("POST", "/v1/plans", Stack.fleet("alone", 1)));

            assertThat(answer.json().at("/machines/0/action").asText()).isEqualTo("create");
            assertThat(answer.json().at("/machines/0/warnings/0/message").asText())
                    .startsWith("No provisioner answers");
        } finally {
            stack.processes().signal("provisioner-service", "CONT");
        }
        Stack.soon()
                .until(() -> stack.call("POST", "/v1/plans", Stack.fleet("alone", 1))
                        .json()
                        .at("/machines/0/warnings")
                        .isEmpty());
    }

    @Test
    void ansibleReadsTheInventoryFromAFileAndFromAScript(@TempDir Path folder) throws IOException {
        assumeTrue(Program.find("ansible-inventory").isPresent(), "Ansible is not installed");
        stack.apply(Stack.fleet("hosts", 2, "\"labels\": {\"note\": \"{{ 6 * 7 }}\"}"));
        String address = stack.awaitAll("hosts", 2, "provisioned")
                .get(0)
                .path("privateAddress")
                .asText();
        Path file = Files.writeString(
                folder.resolve("hosts.json"),
                stack.muster("inventory", "--fleet", "hosts", "--static")
                        .succeeded()
                        .out());
        Path script = Files.writeString(
                folder.resolve("inventory"), "#!/bin/sh\nexec \"$MUSTER\" inventory --fleet hosts \"$@\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();

        for (Path inventory : List.of(file, script)) {
            JsonNode read = Stack.parse(ansible(folder, "ansible-inventory", "-i", inventory.toString(), "--list"));
            assertThat(Stack.texts(read.at("/fleet_hosts/hosts"), "")).containsExactly("hosts-1", "hosts-2");
            assertThat(read.at("/_meta/hostvars/hosts-1/ansible_host").asText()).isEqualTo(address);
            assertThat(ansible(
                            folder,
                            "ansible",
                            "-i",
                            inventory.toString(),
                            "hosts-1",
                            "-c",
                            "local",
                            "-m",
                            "debug",
                            "-a",
                            "msg={{muster_labels.note}}"))
                    .contains("{{ 6 * 7 }}");
        }
        destroy("hosts", 2);
    }

    private String ansible(Path home, String... command) {
        Map<String, String> environment = Map.of(
                "MUSTER",
                Program.CHECKOUT.resolve("muster").toString(),
                "MUSTER_HOME",
                stack.home.toString(),
                "MUSTER_NO_BUILD",
                "1",
                "LC_ALL",
                "C.UTF-8",
                "ANSIBLE_HOME",
                home.toString(),
                "ANSIBLE_INVENTORY_UNPARSED_FAILED",
                "true");
        Program.Result result = Program.run(environment, "", List.of(command)).succeeded();
        assertThat(result.err()).isEmpty();
        return result.out();
    }

    private void destroy(String fleet, int count) {
        stack.destroyFleet(fleet);
        stack.awaitAll(fleet, count, "destroyed");
    }
}
