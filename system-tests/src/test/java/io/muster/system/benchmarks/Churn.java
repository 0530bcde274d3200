package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.system.Service;
import io.muster.system.Stack;
import java.util.List;
import java.util.stream.Stream;

/** Short-lived machines come and go beside some that stay, under a short history. The sizes on the disk must level off. */
final class Churn implements Benchmark {
    private static final String KEEP = "2m";
    private static final int STAYING = 2000;
    private static final int WAVE = 1000;
    private static final int PASSING = Integer.getInteger("machines", 100_000);
    private static final int SAMPLES = 10;

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed(Stack.withSetting("MUSTER_KEEP_HISTORY=" + KEEP))) {
            bed.makeOpenStackInstant();
            long empty = databaseKib(bed);
            bed.provision("openstack", "stays", STAYING);
            report.figure(
                    "The databases, KiB for each living machine",
                    "%.1f",
                    (databaseKib(bed) - empty) / (double) STAYING);
            for (int made = WAVE; made <= PASSING; made += WAVE) {
                bed.provision("openstack", "wave" + made, WAVE);
                bed.destroy("wave" + made, WAVE);
                if (made % Math.max(WAVE, PASSING / SAMPLES) == 0) {
                    report.figure(
                            "After " + made,
                            "%s names, %d MiB of databases, %d MiB of topics",
                            bed.stack
                                    .sql("status", "select count(*) from journal")
                                    .get(0),
                            databaseKib(bed) >> 10,
                            bed.topicBytes("muster\\..*") >> 20);
                }
            }
            List<JsonNode> before = firstPage(bed);
            bed.stack.rebuild("request", "provisioner", "classifier", "status");
            assertThat(firstPage(bed)).isEqualTo(before).isNotEmpty();
            assertThat(bed.clouds.openStack.ledger().servers()).hasSize(STAYING);
            assertThat(bed.clouds.openStack.calls(Testbed.NOVA_CREATE)).isEqualTo(STAYING + PASSING);
        }
    }

    private static List<JsonNode> firstPage(Testbed bed) {
        return bed.stack
                .get("/v1/machines?fleet=stays")
                .json()
                .path("machines")
                .valueStream()
                .toList();
    }

    private static long databaseKib(Testbed bed) {
        return Stream.of(Service.values())
                .mapToLong(service -> Long.parseLong(bed.stack
                        .sql(service.id(), "select pg_database_size(current_database()) >> 10")
                        .get(0)))
                .sum();
    }
}
