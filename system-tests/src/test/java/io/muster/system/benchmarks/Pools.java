package io.muster.system.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.system.Stack;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** How long a roll takes against its least, how soon a reclaimed member has a successor, what a claim takes, and what steady pools cost. */
final class Pools implements Benchmark {
    private static final int ROLLED = 200;
    private static final int SURGE = 20;
    private static final Duration BUILD = Duration.ofSeconds(10);
    private static final Duration DELETE = Duration.ofSeconds(2);
    private static final int RECLAIMS = 9;
    private static final int CLAIMS = 1000;
    private static final int CALLERS = 20;
    private static final int STEADY_POOLS = 1000;

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            bed.provision("openstack", "warm-up", 500);
            roll(bed, report);
            reclaim(bed, report);
            bed.makeOpenStackInstant();
            claimOneByOne(bed, report);
            rest(bed, report);
        }
        try (Testbed bed = new Testbed("--replicas", "2")) {
            bed.makeOpenStackInstant();
            claimAtOnce(bed, report);
        }
    }

    /** The surge counts a server until it is gone, so each wave is a build and then a delete. The first member goes alone. */
    private static void roll(Testbed bed, Report report) {
        String pool = "pools: [{name: rolled, count: %d, rollout: {maxSurge: %d}, userData: %s, "
                + Testbed.keys("openstack") + "}]";
        bed.send(pool.formatted(ROLLED, SURGE, "first"));
        awaitSteady(bed, "rolled");
        bed.clouds.openStack.set(OpenStackSettings.BUILD_TIME, BUILD);
        bed.clouds.openStack.set(OpenStackSettings.DELETE_TIME, DELETE);

        Instant sent = bed.send(pool.formatted(ROLLED, SURGE, "second"));
        double seconds = Samples.seconds(sent, awaitSteady(bed, "rolled"));

        long least = BUILD.toSeconds()
                + (long) Math.ceil((ROLLED - 1.0) / SURGE) * BUILD.plus(DELETE).toSeconds();
        assertThat(bed.clouds.openStack.ledger().servers())
                .filteredOn(server -> server.name().startsWith("rolled-"))
                .hasSize(ROLLED)
                .allMatch(server -> "second".equals(server.userData()));
        report.figure(
                "A roll of " + ROLLED + " with a surge of " + SURGE + ", s",
                "%.1f; the least is %d, so %.2f times",
                seconds,
                least,
                seconds / least);
    }

    /** From the provisioner's report of the loss until the cloud has the successor's create. */
    private static void reclaim(Testbed bed, Report report) throws Exception {
        bed.observeEvery(Duration.ofSeconds(2));
        bed.send("pools: [{name: spot, count: 10, aws: {spot: true}, " + Testbed.keys("aws") + "}]");
        awaitSteady(bed, "spot");
        Samples delays = Samples.take(RECLAIMS, round -> {
            String name = "spot-" + (round + 1);
            Instant start = Instant.now();
            bed.clouds.aws.perform(new AwsAct.TerminateInstance(
                    bed.stack.status(name).path("instanceId").asText(),
                    "Server.SpotInstanceTermination: Spot instance termination"));
            Instant created = Stack.soon()
                    .until(
                            () -> Testbed.callsSince(start, bed.clouds.aws).stream()
                                    .filter(call -> call.operation().equals("ec2.RunInstances"))
                                    .findFirst(),
                            Optional::isPresent)
                    .orElseThrow()
                    .at();
            awaitSteady(bed, "spot");
            JsonNode loss = bed.stack
                    .get("/v1/machines/" + name + "/history")
                    .json()
                    .path("events")
                    .valueStream()
                    .filter(event -> event.path("type").asText().equals("ProvisionFailed"))
                    .findFirst()
                    .orElseThrow();
            return Samples.millis(Instant.parse(loss.path("at").asText()), created);
        });
        bed.observeEvery(Testbed.OBSERVE_INTERVAL);
        report.figure("From a reclaim being seen to the next create, ms", "%s", delays);
    }

    private static void claimOneByOne(Testbed bed, Report report) throws Exception {
        bed.send("pools: [{name: runner, count: 100, " + Testbed.keys("openstack") + "}]");
        awaitSteady(bed, "runner");
        Samples.Measurement claim = round -> {
            Testbed.leaveAlone(Duration.ofMillis(100));
            Instant sent = Instant.now();
            assertThat(bed.stack.call("POST", "/v1/pools/runner/claims", "{}").status())
                    .isEqualTo(201);
            return Samples.millis(sent, Instant.now());
        };
        Samples unused = Samples.take(100, claim);
        Samples times = Samples.take(200, claim);
        report.figure(
                "A claim, while the pool makes up for the earlier, ms", "%s, p99 %.0f", times, times.percentile(99));
    }

    private static void claimAtOnce(Testbed bed, Report report) throws Exception {
        bed.send("pools: [{name: runner, count: " + CLAIMS + ", " + Testbed.keys("openstack") + "}]");
        awaitSteady(bed, "runner");
        List<String> replicas = bed.stack.urlsOfBothReplicas();
        String token = "Bearer " + bed.stack.read("token");
        ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
        Instant start = Instant.now();
        List<Future<String>> claims = callers.invokeAll(IntStream.range(0, CLAIMS)
                .<Callable<String>>mapToObj(number -> () -> {
                    String url = replicas.get(number % replicas.size()) + "/v1/pools/runner/claims";
                    return Stack.soon()
                            .until(
                                    () -> Stack.callAt(
                                            url,
                                            "POST",
                                            "{}",
                                            "Authorization",
                                            token,
                                            "Idempotency-Key",
                                            "claim-" + number),
                                    answer -> answer.status() == 201)
                            .json()
                            .path("instanceId")
                            .asText();
                })
                .toList());
        double seconds = Samples.seconds(start, Instant.now());
        callers.shutdown();
        Set<String> given = new HashSet<>();
        for (Future<String> claim : claims) {
            given.add(claim.get());
        }
        assertThat(bed.clouds.instances()).containsAll(given);
        report.figure(
                CLAIMS + " claims by " + CALLERS + " callers over two replicas",
                "%d different instances, %.0f a second",
                given.size(),
                CLAIMS / seconds);
        assertThat(given).hasSize(CLAIMS);
    }

    private static void rest(Testbed bed, Report report) throws InterruptedException {
        bed.send(IntStream.range(0, STEADY_POOLS)
                .mapToObj(number -> "{name: p" + number + "}")
                .collect(joining(
                        ", ",
                        "{fleet: many, defaults: {count: 2, " + Testbed.keys("openstack") + "}, pools: [",
                        "]}")));
        Stack.soon()
                .atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> bed.stack
                                .get("/v1/pools?fleet=many&limit=1000")
                                .json()
                                .path("pools")
                                .valueStream()
                                .filter(pool -> pool.path("state").asText().equals("steady"))
                                .count()
                        == STEADY_POOLS);
        Testbed.leaveAlone(Duration.ofSeconds(10));
        long before = events(bed);
        ProcessorTime start = ProcessorTime.of(bed.stack);
        Duration window = Testbed.OBSERVE_INTERVAL.plusSeconds(10);
        Testbed.leaveAlone(window);
        report.figure(
                STEADY_POOLS + " steady pools of two, for " + window.toSeconds() + " s",
                "%d events; %% of a core: %s",
                events(bed) - before,
                ProcessorTime.of(bed.stack).since(start, 100.0 / window.toSeconds()));
    }

    private static long events(Testbed bed) {
        return Long.parseLong(bed.stack
                .sql("status", "select sum(next_offset) from topic_offset")
                .get(0));
    }

    private static Instant awaitSteady(Testbed bed, String pool) {
        bed.stack.awaitPool(pool, "steady", Stack.soon().atMost(Duration.ofMinutes(15)));
        return Instant.now();
    }
}
