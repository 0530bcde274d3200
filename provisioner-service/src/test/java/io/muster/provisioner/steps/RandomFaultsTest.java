package io.muster.provisioner.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.lifecycle.Phase;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Requests, faults and crashes at random; then the faults stop, and the cloud's records must match the statuses. */
class RandomFaultsTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");
    private static final List<String> SPECS = List.of(
            "size: small",
            "size: [large, small]",
            "zone: [x, y]",
            "zone: x, size: medium",
            "labels: {k: v}",
            "giveUpAfter: 2m");

    static LongStream seeds() {
        Long only = Long.getLong("seed");
        return only != null ? LongStream.of(only) : LongStream.range(0, Long.getLong("seeds", 300));
    }

    @ParameterizedTest(name = "-Dseed={0}")
    @MethodSource("seeds")
    void everyMachineComesToRestWithExactlyTheInstanceThatItsStatusNames(long seed) {
        Rig rig = new Rig(seed * 7919);
        FakeCloud cloud = rig.cloud;
        rig.repeats = 0.2;
        rig.longestDelay = Duration.ofMillis(rig.random.nextBoolean() ? 20 : 800);
        cloud.deduplicates = rig.random.nextBoolean();
        cloud.givesFigures = rig.random.nextBoolean();
        cloud.checksQuotaLate = rig.random.nextBoolean();
        cloud.readLag = Duration.ofSeconds(rig.random.nextInt(3) * 10L);
        NAMES.forEach(name -> rig.apply("name: " + name));
        for (int i = 0; i < 80; i++) {
            disturb(rig);
            boolean twice = rig.time.runUntil(
                    Duration.ofMillis(rig.random.nextInt(rig.random.nextBoolean() ? 200 : 20_000)),
                    () -> hasTwins(cloud));
            assertThat(twice).as("two instances of one machine at once").isFalse();
        }

        heal(cloud);
        rig.pause(false);
        assertThat(rig.time.runUntil(Duration.ofMinutes(15), () -> hasTwins(cloud)))
                .as("two instances of one machine at once")
                .isFalse();

        assertThat(rig.statuses())
                .allSatisfy(status -> assertThat(status.phase().isAtRest())
                        .as("%s at rest", status)
                        .isTrue());
        assertThat(cloud.servers().stream().map(server -> server.name + " " + server.id))
                .containsExactlyInAnyOrderElementsOf(rig.statuses().stream()
                        .filter(status -> status.phase() == Phase.PROVISIONED)
                        .map(status -> status.name() + " " + status.instanceId())
                        .toList());
    }

    private static boolean hasTwins(FakeCloud cloud) {
        // A server that the cloud has reported as being deleted no longer counts.
        List<String> names = cloud.servers().stream()
                .filter(server -> server.deletedAt == null)
                .map(server -> server.name)
                .toList();
        return Set.copyOf(names).size() < names.size();
    }

    private static void disturb(Rig rig) {
        Random random = rig.random;
        FakeCloud cloud = rig.cloud;
        String name = NAMES.get(random.nextInt(NAMES.size()));
        switch (random.nextInt(17)) {
            case 0, 1, 2 -> rig.apply("name: " + name + ", " + SPECS.get(random.nextInt(SPECS.size())));
            case 3, 4 -> rig.destroy(name);
            case 5 -> rig.retry(name);
            case 6 -> rig.restart();
            case 7 -> rig.drainAndRestart();
            case 8 -> cloud.loseNextCreate(random.nextBoolean() ? null : Duration.ofSeconds(random.nextInt(35)));
            case 9 ->
                cloud.refuseNextCreate(
                        FakeCloud.error(List.of(400, 401, 403, 409, 418, 429).get(random.nextInt(6)), "No"));
            case 10 -> cloud.buildFaults.add(FakeCloud.error(500, "Build of instance x aborted"));
            case 11 -> cloud.coreQuota = random.nextInt(12);
            case 12 -> toggle(cloud.fullZones, random.nextBoolean() ? "x" : "y");
            case 13 -> {
                String method = List.of("list", "find", "remove", "finish", "headroom", "relabel")
                        .get(random.nextInt(6));
                cloud.refusals.compute(
                        method,
                        (any, error) -> error != null ? null : FakeCloud.error(random.nextBoolean() ? 503 : 403, "No"));
            }
            case 14 -> cloud.passwordIsRight = random.nextInt(3) > 0;
            case 15 -> rig.pause(random.nextInt(3) == 0);
            default ->
                cloud.servers().stream()
                        .filter(server -> server.name.equals(name))
                        .findFirst()
                        .ifPresent(cloud::vanish);
        }
    }

    private static void toggle(Set<String> set, String value) {
        if (!set.remove(value)) {
            set.add(value);
        }
    }

    private static void heal(FakeCloud cloud) {
        cloud.createFaults.clear();
        cloud.buildFaults.clear();
        cloud.refusals.clear();
        cloud.fullZones.clear();
        cloud.coreQuota = Long.MAX_VALUE;
        cloud.passwordIsRight = true;
    }
}
