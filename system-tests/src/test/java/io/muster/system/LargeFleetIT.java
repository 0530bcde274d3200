package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A request near every limit at once, on a stack of its own with the usual heaps. It prints what it measures. */
@Tag("scale")
class LargeFleetIT {
    private static final int MACHINES = 10_000;
    private static final String ENTRY = """
              - name: many-%1$d
                account: sim-azure
                image: Canonical:ubuntu-24_04-lts:server:latest
                size: [Standard_D2s_v5, Standard_B2s]
                zone: [1, 2, 3]
                network: main/private
                securityGroups: [web]
                sshKey: ssh-rsa AAAA%2$s
                volumes: [{sizeGb: 100, type: Premium_LRS}]
                labels: {team: 東京, number: %1$d}
                userData: |
                  #cloud-config
                  hostname: many-%1$d
                  packages:
            """ + "      - a-package\n".repeat(100);

    @Test
    void tenThousandSeparateEntriesAreAcceptedAndNoServiceFallsOver() {
        String fleet = IntStream.range(0, MACHINES)
                .mapToObj(i -> ENTRY.formatted(i, "k".repeat(712)))
                .collect(Collectors.joining("", "fleet: many\nmachines:\n", ""));
        try (Stack stack = Stack.start()) {
            JsonNode pids = Stack.parse(stack.read("stack.json")).path("pids");
            stack.muster("pause", "sim-azure").succeeded();

            long start = System.nanoTime();
            Stack.Answer answer = stack.apply(fleet, "Idempotency-Key", "many");
            System.out.printf("%d bytes answered in %s%n", fleet.length(), Duration.ofNanos(System.nanoTime() - start));

            assertThat(answer.status()).as(answer.type()).isEqualTo(202);
            assertThat(answer.json().path("machines")).hasSize(MACHINES);
            Stack.soon()
                    .atMost(Duration.ofMinutes(4))
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() -> stack.get("/v1/holds")
                                    .json()
                                    .at("/holds/0/machines")
                                    .asInt()
                            == MACHINES);
            System.out.println("all held after " + Duration.ofNanos(System.nanoTime() - start));
            assertThat(Stack.parse(stack.read("stack.json")).path("pids")).isEqualTo(pids);
        }
    }
}
