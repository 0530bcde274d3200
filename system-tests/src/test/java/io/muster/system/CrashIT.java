package io.muster.system;

import static io.muster.system.Chaos.Signal.KILL;
import static io.muster.system.Chaos.Signal.STOP;
import static io.muster.system.Chaos.Signal.TERM;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * 500 machines on the four simulated clouds, while every process of a stack with two replicas is killed twice and frozen
 * once. No request is sent again once it has been accepted. {@code -Dseed=N} repeats the order of the blows.
 */
@Tag("crash")
class CrashIT {
    private static final int MACHINES = 500;
    private static final int PER_REQUEST = 5;
    private static final int REQUESTS = MACHINES / PER_REQUEST;
    private static final long SEED = Long.getLong("seed", System.nanoTime() % 1_000_000);

    private final Stack stack = Stack.start("--replicas", "2");
    private final Clouds clouds = new Clouds(stack);
    private final Chaos chaos = new Chaos(stack, SEED);
    private final Topics topics = new Topics(stack);
    private final ExecutorService senders = Executors.newFixedThreadPool(4);
    private final List<Future<?>> sent = new ArrayList<>();
    private final Map<String, String> acceptedUids = new ConcurrentHashMap<>();

    @AfterEach
    void stop() {
        senders.shutdownNow();
        try (stack) {
            chaos.close();
        }
    }

    @Test
    void nothingIsLostMadeTwiceOrLeftBehind() {
        chaos.note("seed " + SEED + ", logs in " + stack.home);
        prepareClouds();
        awaitEvenShares();

        createUnderBlows();
        freezeAProvisionerPastItsLeases();
        List<JsonNode> machines = awaitAll("provisioned");
        assertThat(machines.stream()
                        .collect(Collectors.toMap(
                                each -> each.path("name").asText(),
                                each -> each.path("uid").asText())))
                .containsAllEntriesOf(acceptedUids);
        awaitLedgers(texts(machines, "/instanceId"));
        awaitStatusTopic(machines);
        awaitEvenShares();

        destroyUnderBlows();
        machines = awaitAll("destroyed");
        awaitLedgers(List.of());
        awaitStatusTopic(machines);
    }

    /** Slow replies keep creates in flight long enough to be hit, and some are lost even without a crash. */
    private void prepareClouds() {
        clouds.makeRoom(MACHINES / 4);
        clouds.forEachCreate((cloud, create) -> {
            IntStream.range(0, 4).forEach(any -> cloud.inject(new Fault(create, 20, 1, new Effect.LoseReply())));
            cloud.inject(Fault.always(create, new Effect.DelayReply(Duration.ofSeconds(1))));
        });
    }

    private void createUnderBlows() {
        List<Chaos.Blow> blows = chaos.plan(Chaos.PROCESSES, KILL, KILL, STOP);
        int requests = REQUESTS - Clouds.NAMES.size();
        for (int i = 0; i < blows.size(); i++) {
            Chaos.Blow blow = blows.get(i);
            chaos.awaitRecovery(blow.process());
            long creates = clouds.creates();
            applyUpTo(requests * (i + 1) / blows.size());
            if (blow.hitsCalls()) {
                soon().alias("a create is in flight").until(() -> clouds.creates() > creates);
            }
            chaos.strike(blow);
        }
    }

    private void freezeAProvisionerPastItsLeases() {
        Chaos.PROCESSES.forEach(chaos::awaitRecovery);
        awaitEvenShares();
        long creates = clouds.creates();
        applyUpTo(REQUESTS);
        soon().until(() -> clouds.creates() > creates);

        chaos.note("STOP provisioner-service until the other has all its accounts");
        stack.processes().freeze("provisioner-service");
        try {
            soon().untilAsserted(() -> assertThat(holders()).containsOnly("local-2"));
            awaitAll("provisioned");
        } finally {
            stack.processes().thaw("provisioner-service");
        }
    }

    private void destroyUnderBlows() {
        List<Chaos.Blow> blows = new ArrayList<>(chaos.plan(List.of("provisioner-service", "kafka", "postgres"), KILL));
        blows.add(new Chaos.Blow("provisioner-service-2", TERM));
        for (int i = 0; i < blows.size(); i++) {
            int before = clouds.instances().size();
            send(i, "DELETE", "?fleet=" + Clouds.NAMES.get(i), "");
            soon().until(() -> clouds.instances().size() < before);
            chaos.strike(blows.get(i));
        }
    }

    /** Every fifth request goes through Kafka. */
    private void applyUpTo(int total) {
        while (sent.size() < total) {
            int number = sent.size();
            String cloud = Clouds.NAMES.get(number % Clouds.NAMES.size());
            String entry = Clouds.entry(cloud, "fleet: %s, name: m%d, count: %d".formatted(cloud, number, PER_REQUEST));
            sent.add(senders.submit(() -> {
                if (number % 5 == 0) {
                    topics.publish("muster.requests", null, entry);
                } else {
                    send(number, "POST", "", entry)
                            .path("machines")
                            .forEach(each -> acceptedUids.put(
                                    each.path("name").asText(), each.path("uid").asText()));
                }
            }));
        }
    }

    /** As a client behind a load balancer would: to one replica after the other, until one accepts it. */
    private JsonNode send(int number, String method, String query, String body) {
        AtomicInteger tries = new AtomicInteger(number / Clouds.NAMES.size());
        Stack.Answer answer = soon().until(
                        () -> Stack.callAt(
                                chaos.url(tries.getAndIncrement() % 2 == 0 ? "request-service" : "request-service-2")
                                        + "/v1/machines" + query,
                                method,
                                body,
                                "Authorization",
                                "Bearer " + stack.read("token"),
                                "Idempotency-Key",
                                method + number),
                        each -> !List.of(0, 503).contains(each.status()));
        assertThat(answer.status()).as(answer.body()).isEqualTo(202);
        return answer.json();
    }

    private List<JsonNode> awaitAll(String phase) {
        assertThat(sent).allSatisfy(request -> assertThat(request).succeedsWithin(Duration.ofMinutes(3)));
        List<JsonNode> machines = new ArrayList<>();
        soon().pollInterval(Duration.ofSeconds(2)).untilAsserted(() -> {
            machines.clear();
            stack.get("/v1/machines?limit=1000").json().path("machines").forEach(machines::add);
            assertThat(machines.size()).isEqualTo(MACHINES);
            assertThat(machines.stream()
                            .filter(each -> !each.path("phase").asText().equals(phase))
                            .limit(5))
                    .isEmpty();
        });
        stack.assertHeadcountIsTrue();
        chaos.note("all are " + phase + ", after " + clouds.creates() + " creates and "
                + machines.stream()
                        .mapToInt(each -> each.path("attempt").asInt())
                        .sum() + " attempts");
        return machines;
    }

    /** What a frozen process sends when it wakes is only deleted by the next sweep. */
    private void awaitLedgers(List<String> instances) {
        soon().pollInterval(Duration.ofSeconds(2)).untilAsserted(() -> {
            assertThat(clouds.instances()).doesNotHaveDuplicates().containsExactlyInAnyOrderElementsOf(instances);
            clouds.assertPartsOf(instances.size() / Clouds.NAMES.size());
        });
        chaos.note("the ledgers hold exactly " + instances.size() + " instances");
    }

    /** The last record of each name is the one that compaction keeps. */
    private void awaitStatusTopic(List<JsonNode> machines) {
        soon().pollInterval(Duration.ofSeconds(2)).untilAsserted(() -> {
            Map<String, String> last = new HashMap<>();
            topics.read("muster.status").forEach(record -> last.put(record.key(), record.value()));
            assertThat(machines)
                    .allSatisfy(machine -> assertThat(Stack.parse(last.getOrDefault(
                                            machine.path("name").asText(), "{}"))
                                    .path("version")
                                    .asLong())
                            .isGreaterThanOrEqualTo(machine.path("version").asLong()));
        });
    }

    private void awaitEvenShares() {
        soon().untilAsserted(() -> assertThat(holders()).containsExactly("local", "local", "local-2", "local-2"));
    }

    private List<String> holders() {
        return stack.sql("provisioner", "select holder from account_lease where expires_at > now() order by 1");
    }
}
