package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.OpenStackProxy;
import io.muster.system.Program;
import io.muster.system.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;

/** The compute API calls that 100 servers take on a real OpenStack, as a proxy in front of Nova counts them. */
record Calls(Optional<Path> cloudsFile) implements Benchmark {
    private static final String ENTRY = "lab";
    private static final String MUSTER = "Muster";
    private static final int ROUNDS = 3;
    private static final int SERVERS = 100;
    private static final int BARE_CREATES_AT_ONCE = 8;
    private static final Duration BARE_POLL = Duration.ofSeconds(3);

    private interface Client {
        void createAll(String cloudsYaml) throws Exception;
    }

    @Override
    public void run(Report report) throws Exception {
        if (cloudsFile.isEmpty()) {
            report.skipped("Calls to a real OpenStack", "no --openstack=CLOUDS.YAML was given");
            return;
        }
        Map<String, Client> clients = new LinkedHashMap<>();
        clients.put(MUSTER, Calls::withMuster);
        clients.put("A bare client", Calls::withBareClient);
        if (TofuPeer.isInstalled()) {
            clients.put("OpenTofu", clouds -> TofuPeer.create(clouds, ENTRY, SERVERS));
        } else {
            report.skipped("OpenTofu", "`tofu` is not on the PATH, with its providers in ../plugins");
        }
        // They take turns, since a cloud's speed drifts, and a slower cloud is polled more often.
        Map<String, Samples> calls = new LinkedHashMap<>();
        for (int round = 1; round <= ROUNDS; round++) {
            for (Map.Entry<String, Client> client : clients.entrySet()) {
                double counted = count(client.getValue());
                report.figure(client.getKey() + ", round " + round, "%.0f", counted);
                calls.merge(client.getKey(), Samples.of(List.of(counted)), Samples::and);
            }
        }
        calls.forEach((name, counts) -> report.figure(name + ", calls for " + SERVERS + " servers", "%s", counts));
        Samples muster = calls.remove(MUSTER);
        calls.forEach((name, counts) -> report.figure(name + ", Muster against it", "%s", muster.ratioTo(counts)));
    }

    /** Leaves the project as empty as it must be found. */
    private int count(Client client) throws Exception {
        String clouds = Files.readString(cloudsFile.orElseThrow());
        Nova direct = new Nova(Nova.auth(clouds, ENTRY));
        assertThat(direct.statuses()).as("the project's servers before the run").isEmpty();
        try (OpenStackProxy proxy = OpenStackProxy.lossless()) {
            proxy.cover(Nova.auth(clouds, ENTRY).path("auth_url").asText());
            client.createAll(proxy.rewrite(clouds));
            assertThat(direct.statuses().values()).hasSize(SERVERS).containsOnly("ACTIVE");
            return proxy.computeCalls();
        } finally {
            direct.statuses().keySet().parallelStream().forEach(direct::delete);
            slowly().until(() -> direct.statuses().isEmpty());
        }
    }

    private static void withMuster(String clouds) throws IOException {
        Path folder = Program.newFolder("calls");
        Files.writeString(folder.resolve("clouds.yaml"), clouds);
        Path accounts = Files.writeString(
                folder.resolve("accounts.yaml"),
                "accounts: {lab: {cloud: openstack, cloudsFile: clouds.yaml, entry: " + ENTRY + "}}");
        try (Stack stack = Stack.start("--accounts", accounts.toString());
                StatusFeed feed = new StatusFeed(stack)) {
            stack.apply("{fleet: calls, name: calls, count: " + SERVERS
                    + ", account: lab, image: base, size: small, network: private}");
            feed.await("calls", SERVERS, "provisioned");
        }
    }

    private static void withBareClient(String clouds) {
        Nova nova = new Nova(Nova.auth(clouds, ENTRY));
        ExecutorService threads = Executors.newFixedThreadPool(BARE_CREATES_AT_ONCE);
        IntStream.rangeClosed(1, SERVERS)
                .mapToObj(number -> CompletableFuture.runAsync(() -> nova.create("bare-" + number), threads))
                .toList()
                .forEach(CompletableFuture::join);
        threads.shutdown();
        slowly().until(() -> !nova.statuses().containsValue("BUILD"));
    }

    private static ConditionFactory slowly() {
        return Stack.soon().atMost(Duration.ofMinutes(15)).pollInterval(BARE_POLL);
    }
}
