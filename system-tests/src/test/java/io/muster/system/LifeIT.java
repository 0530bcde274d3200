package io.muster.system;

import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.stack.LocalStack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the four simulated clouds have alike of a machine's life, through {@code ./muster}. */
@ExtendWith(SharedStack.class)
class LifeIT {
    private static final String BY_HARDWARE = """
            fleet: sized
            defaults: {size: {cores: 2, memoryGb: 4}}
            machines:
              - {name: sized-aws, account: sim-aws, image: base, zone: us-east-1a, network: private}
              - {name: sized-azure, account: sim-azure, image: 'Canonical:ubuntu-24_04-lts:server:latest', network: private, sshKey: ssh-ed25519 AAAAexample}
              - {name: sized-maas, account: sim-maas, image: noble}
              - {name: sized-openstack, account: sim-openstack, image: base, network: private}
            """;

    @Test
    void coresAndMemoryProvisionEverywhereAndMoveOnFromASizeThatIsFull(Stack stack) {
        Clouds clouds = new Clouds(stack);
        stack.musterApply(BY_HARDWARE, "--wait").succeeded();
        List<String> first = sizes(clouds, stack);
        clouds.aws.set(AwsSettings.FULL_TYPES, List.of(first.get(0)));
        clouds.azure.set(AzureSettings.FULL_SIZES, List.of(first.get(1)));
        clouds.openStack.set(OpenStackSettings.FULL_FLAVORS, List.of(first.get(2)));
        try {
            stack.musterApply(
                            BY_HARDWARE, "--replace", "sized-aws", "sized-azure", "sized-openstack", "--yes", "--wait")
                    .succeeded();
        } finally {
            clouds.aws.set(AwsSettings.FULL_TYPES, List.of());
            clouds.azure.set(AzureSettings.FULL_SIZES, List.of());
            clouds.openStack.set(OpenStackSettings.FULL_FLAVORS, List.of());
        }
        assertThat(first).containsExactly("c5.large", "Standard_F2s_v2", "medium");
        assertThat(sizes(clouds, stack)).containsExactly("t3.medium", "Standard_B2s", "large");
        assertThat(clouds.instances()).containsAll(texts(stack.machines("sized"), "/instanceId"));

        stack.muster("stop", "--fleet", "sized", "--wait").succeeded();
        assertThat(clouds.aws.ledger().instances())
                .filteredOn(each -> each.id().equals(id(stack, "aws")))
                .extracting("state")
                .containsExactly("stopped");
        assertThat(clouds.azure.ledger().vms())
                .filteredOn(each -> each.id().equals(id(stack, "azure")))
                .extracting("powerState")
                .containsExactly("deallocated");
        assertThat(clouds.maas.ledger().ownedBy("muster"))
                .filteredOn(each -> each.systemId().equals(id(stack, "maas")))
                .extracting("on")
                .containsExactly(false);
        assertThat(clouds.openStack.ledger().servers())
                .filteredOn(each -> each.id().equals(id(stack, "openstack")))
                .extracting("status")
                .containsExactly("SHUTOFF");
        assertThat(stack.destroyFleet("sized").status()).isEqualTo(202);
        stack.awaitAll("sized", 4, "destroyed");
    }

    @Test
    void whatGetPrintsChangesNothingAndAPruneDestroysOnlyWhatTheFileLacks(Stack stack) {
        String fleet =
                "{fleet: got, defaults: {userData: '#!/bin/sh -x', labels: {team: 'no', zip: '01'}, ttl: 1h, priority: 3}, machines: [%s]}";
        List<String> entries = Clouds.NAMES.stream()
                .map(cloud -> Clouds.entry(cloud, "name: got-" + cloud))
                .toList();
        stack.apply(fleet.formatted(String.join(", ", entries)));
        List<String> ids = texts(stack.awaitAll("got", 4, "provisioned"), "/instanceId");

        String printed = stack.muster("get", "--fleet", "got").succeeded().out();

        assertThat(printed).doesNotContain("/bin/sh");
        JsonNode plan = stack.musterWithInput(printed, "plan", "-", "--json")
                .succeeded()
                .json();
        assertThat(texts(plan.path("machines"), "/action")).hasSize(4).containsOnly("keep");

        stack.musterApply(fleet.formatted(entries.get(0)), "--prune", "--yes", "--wait")
                .succeeded();
        assertThat(new Clouds(stack).instances()).contains(ids.get(0)).doesNotContainAnyElementsOf(ids.subList(1, 4));
        assertThat(stack.destroyFleet("got").status()).isEqualTo(202);
    }

    @Test
    void aWaitLastsUntilThePortOfTheInstancesOwnAddressAnswersAndFollowsNoRedirect(Stack stack) throws IOException {
        int port = LocalStack.freePort();
        String fleet = Stack.fleet("checked", 1, "\"ready\": {\"http\": %d, \"path\": \"/healthz\"}".formatted(port));
        stack.apply(fleet);
        String address = stack.awaitAll("checked", 1, "provisioned")
                .get(0)
                .path("privateAddress")
                .asText();
        List<String> asked = new CopyOnWriteArrayList<>();
        AtomicInteger answer = new AtomicInteger(302);
        HttpServer guest = HttpServer.create(new InetSocketAddress(InetAddress.getByName(address), port), 0);
        guest.createContext("/", call -> {
            asked.add(call.getRequestURI().getPath());
            call.getResponseHeaders().add("Location", "/elsewhere");
            call.sendResponseHeaders(answer.get(), -1);
            call.close();
        });
        guest.start();
        try {
            soon().until(() -> asked.size() >= 2);
            assertThat(stack.status("checked-1").path("ready").asBoolean(true)).isFalse();

            answer.set(204);
            stack.musterApply(fleet, "--wait").succeeded();

            assertThat(stack.status("checked-1").path("ready").asBoolean()).isTrue();
            assertThat(asked).containsOnly("/healthz");
        } finally {
            guest.stop(0);
            stack.destroyFleet("checked");
        }
    }

    /** By the ledgers of AWS, Azure and OpenStack. MAAS has no sizes. */
    private static List<String> sizes(Clouds clouds, Stack stack) {
        return Stream.of(
                        clouds.aws.ledger().instances().stream()
                                .filter(each -> each.id().equals(id(stack, "aws")))
                                .map(each -> each.type()),
                        clouds.azure.ledger().vms().stream()
                                .filter(each -> each.id().equals(id(stack, "azure")))
                                .map(each -> each.size()),
                        clouds.openStack.ledger().servers().stream()
                                .filter(each -> each.id().equals(id(stack, "openstack")))
                                .map(each -> each.flavor()))
                .flatMap(each -> each)
                .toList();
    }

    private static String id(Stack stack, String cloud) {
        return stack.status("sized-" + cloud).path("instanceId").asText();
    }
}
