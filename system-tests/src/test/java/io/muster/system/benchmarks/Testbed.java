package io.muster.system.benchmarks;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.LoggedCall;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.system.Clouds;
import io.muster.system.Stack;
import java.io.File;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A fresh stack, as {@code muster up} starts it, on simulated clouds that have no quotas or rate limits. */
final class Testbed implements AutoCloseable {
    private static final String ACCOUNTS = "simulator/accounts.yaml";
    static final String NOVA_CREATE = "nova.createServer";

    /** The default. The simulator's accounts file asks for a shorter one. */
    static final Duration OBSERVE_INTERVAL = Duration.ofMinutes(1);

    private static final Map<String, String> SPECS = Map.of(
            "aws", "image: base, size: t3.small, zone: us-east-1a, network: private",
            "azure",
                    "image: 'Canonical:ubuntu-24_04-lts:server:latest', size: Standard_B2s, network: private, sshKey: ssh-ed25519 AAAAexample",
            "maas", "maas: {tags: [small], deploy: false}",
            "openstack", "image: base, size: small, network: private");

    final Stack stack;
    final Clouds clouds;
    final StatusFeed feed;

    Testbed(String... options) {
        this(Stack.start(options));
    }

    Testbed(Stack started) {
        stack = started;
        try {
            clouds = new Clouds(stack);
            clouds.makeRoom(0);
            feed = new StatusFeed(stack);
            observeEvery(OBSERVE_INTERVAL);
        } catch (RuntimeException e) {
            stack.close();
            throw e;
        }
    }

    void observeEvery(Duration interval) {
        stack.write(
                ACCOUNTS,
                stack.read(ACCOUNTS)
                        .replaceAll("observeInterval: \\w+", "observeInterval: " + interval.toSeconds() + "s"));
    }

    void makeOpenStackInstant() {
        Stream.of(OpenStackSettings.BUILD_TIME, OpenStackSettings.SCHEDULE_TIME, OpenStackSettings.DELETE_TIME)
                .forEach(time -> clouds.openStack.set(time, Duration.ZERO));
    }

    /** Returns when it was sent. */
    Instant apply(String cloud, String fleet, String name, int count) {
        return send("{fleet: %s, name: %s, count: %d, %s}".formatted(fleet, name, count, keys(cloud)));
    }

    /** What an entry needs on the cloud. */
    static String keys(String cloud) {
        return "account: sim-" + cloud + ", " + SPECS.get(cloud);
    }

    /** Applies a fleet file, and returns when it was sent. */
    Instant send(String file) {
        Instant sent = Instant.now();
        Stack.Answer answer = stack.apply(file);
        assertThat(answer.status()).as(answer.body()).isEqualTo(202);
        return sent;
    }

    Instant apply(String cloud, String fleet, int count) {
        return apply(cloud, fleet, fleet, count);
    }

    /** The seconds from the request until all are provisioned. */
    double provision(String cloud, String fleet, int count) {
        return Samples.seconds(apply(cloud, fleet, count), feed.await(fleet, count, "provisioned"));
    }

    /** The seconds from the request until all are destroyed. */
    double destroy(String fleet, int count) {
        Instant sent = Instant.now();
        assertThat(stack.destroyFleet(fleet).status()).isEqualTo(202);
        return Samples.seconds(sent, feed.await(fleet, count, "destroyed"));
    }

    /** Returns the events a second, with the service's stop and start. */
    double rebuildStatus() {
        long events = events();
        Instant start = Instant.now();
        stack.muster("rebuild", "status").succeeded();
        double seconds = Samples.seconds(start, Instant.now());
        assertThat(events()).isEqualTo(events);
        // The service now publishes each machine's status again, which must not overlap what is measured next.
        Stack.soon()
                .atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> stack.sql(
                                "status", "(select id from due_step limit 1) union all (select id from outbox limit 1)")
                        .isEmpty());
        return events / seconds;
    }

    static ProcessHandle supervisor(Stack stack) {
        return ProcessHandle.of(Long.parseLong(stack.about("/pids/kafka")))
                .flatMap(ProcessHandle::parent)
                .orElseThrow();
    }

    static double secondsToStart(Stack stack) {
        Instant start = Instant.now();
        stack.up();
        return Samples.seconds(start, Instant.now());
    }

    static List<LoggedCall> callsSince(Instant start, CloudControl<?, ?> cloud) {
        return cloud.log().stream()
                .filter(call -> !call.at().isBefore(start))
                .sorted(Comparator.comparing(LoggedCall::at))
                .toList();
    }

    static Map<String, Long> byOperation(List<LoggedCall> calls) {
        return calls.stream().collect(groupingBy(LoggedCall::operation, TreeMap::new, counting()));
    }

    /** How many there have been, of all machines. */
    long events() {
        return Long.parseLong(
                stack.sql("status", "select count(*) from history").get(0));
    }

    /** On the disk, of the topics whose names match. */
    long topicBytes(String topics) {
        File[] partitions =
                stack.home.resolve("kafka/data").toFile().listFiles((folder, name) -> name.matches(topics + "-\\d+"));
        return Stream.of(partitions)
                .flatMap(partition -> Stream.of(partition.listFiles((folder, name) -> name.endsWith(".log"))))
                .mapToLong(File::length)
                .sum();
    }

    /** Idle time that is part of what is measured. */
    static void leaveAlone(Duration time) throws InterruptedException {
        Thread.sleep(time.toMillis());
    }

    @Override
    public void close() {
        try (stack) {
            feed.close();
        }
    }
}
