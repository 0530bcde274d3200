package io.muster.simulation.scripted;

import static io.muster.core.api.PoolStatus.State.BRAKED;
import static io.muster.core.api.PoolStatus.State.PAUSED;
import static io.muster.core.api.PoolStatus.State.STEADY;
import static io.muster.core.api.PoolStatus.State.WAITING;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.PoolStatus;
import io.muster.core.diagnosis.Category;
import io.muster.simulation.clouds.Call;
import io.muster.simulation.clouds.Project;
import io.muster.simulation.clouds.Resource;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolRollTest {
    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    private void steady(String keys) {
        muster.applyPool(keys);
        muster.awaitPool(STEADY);
    }

    private List<String> images() {
        return cloud.instances().stream().map(server -> server.image).toList();
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 10, 11", "3, 0, 10, 13", "0, 2, 8, 10", "25%, 25%, 8, 13", "0, 5%, 9, 10"})
    void aRollUsesItsLimitsAndKeepsWithinThem(String surge, String unavailable, int fewest, int most) {
        String limits = "rollout: {maxSurge: %s, maxUnavailable: %s}".formatted(surge, unavailable);
        steady("count: 10, " + limits);
        IntSummaryStatistics running = new IntSummaryStatistics();
        IntSummaryStatistics held = new IntSummaryStatistics();

        muster.applyPool("image: next, " + limits);
        muster.runUntil(() -> {
            running.accept((int) cloud.instances().stream()
                    .filter(server -> server.runsAt(muster.time.instant()))
                    .count());
            held.accept(cloud.instances().size());
            return muster.pool().revision() == 2 && muster.pool().state() == STEADY;
        });

        assertThat(List.of(running.getMin(), held.getMax())).containsExactly(fewest, most);
        assertThat(images()).hasSize(10).containsOnly("next");
        assertThat(cloud.everMade()).hasSize(20);
    }

    @Test
    void withNoSurgeNamesAndKeptVolumesStay() {
        String keys =
                "count: 2, rollout: {maxSurge: 0, maxUnavailable: 1}, volumes: [{name: data, sizeGb: 5, keep: true}]";
        steady(keys);

        steady("image: next, " + keys);

        assertThat(images()).containsOnly("next");
        assertThat(cloud.volumes.everMade())
                .hasSize(2)
                .allMatch(volume ->
                        cloud.volumes.holderOf(volume).orElseThrow().machine.equals(volume.madeFor.machine()));
    }

    @Test
    void theFirstNewMemberGoesAloneAndSaysSo() {
        steady("count: 6, ready: {tcp: 22}, rollout: {maxSurge: 3, maxUnavailable: 3}");
        Set<String> old =
                cloud.instances().stream().map(server -> server.address).collect(toSet());
        muster.setGuests(
                target -> old.contains(target.address()) ? Optional.empty() : Optional.of("refuses connections"));

        muster.applyPool("image: next, ready: {tcp: 22}, rollout: {maxSurge: 3, maxUnavailable: 3}");
        muster.runSeconds(300);

        assertThat(cloud.instances()).hasSize(7).hasSameSizeAs(cloud.everMade());
        assertThat(muster.pool())
                .isEqualTo(new PoolStatus(
                        "web",
                        "default",
                        2,
                        PoolStatus.State.ROLLING,
                        6,
                        7,
                        6,
                        1,
                        Map.of("lab", 7),
                        "Waiting for web-7 to be ready.",
                        null));
    }

    @Test
    void aBadImageBrakesThePoolWhichGoesOnWithTheLastGoodOneAndLogsNothing() {
        steady("count: 6");
        List<Resource> old = cloud.instances();

        muster.applyPool("image: absent");
        muster.awaitPool(BRAKED);
        muster.runSeconds(30);
        int events = muster.log.size();
        muster.runSeconds(86_400);

        assertThat(muster.log).hasSize(events);
        assertThat(cloud.everMade()).isEqualTo(old).isEqualTo(cloud.instances());
        assertThat(muster.pool())
                .extracting("members", "available", "current", "error.category")
                .containsExactly(6, 6, 0, Category.MISSING);
        assertThat(muster.pool().why())
                .contains("3 new members in a row failed", "There is no such image", "muster rollout undo web");

        cloud.lose(old.get(0));
        muster.ask("scale: web, count: 7");
        muster.runSeconds(600);
        assertThat(images()).hasSize(7).containsOnly("base");
        assertThat(muster.pool().state()).isEqualTo(BRAKED);

        muster.ask("rollout: web, action: undo");
        muster.awaitPool(STEADY);
        assertThat(cloud.everMade()).hasSize(8);
    }

    @Test
    void aSpecThatHasNeverWorkedCostsABoundedNumberOfInstancesAndCanBeResumed() {
        muster.setGuests(target -> Optional.of("refuses connections"));
        muster.applyPool("count: 5, ready: {tcp: 22, within: 1m}");
        muster.runSeconds(86_400);

        assertThat(cloud.everMade()).hasSizeBetween(5, 7);
        assertThat(cloud.instances()).isEmpty();
        assertThat(muster.pool().why()).contains("was not ready in time", "It makes no more machines");

        muster.setGuests(target -> Optional.empty());
        muster.ask("rollout: web, action: resume");
        muster.awaitPool(STEADY);
        assertThat(cloud.instances()).hasSize(5);
    }

    @Test
    void aLastGoodSpecThatHasStoppedWorkingIsGivenUpToo() {
        steady("count: 3");
        cloud.troubles.imageIsGone = true;
        muster.ask("scale: web, count: 4");
        muster.runSeconds(3600);
        int events = muster.log.size();

        muster.runSeconds(86_400);

        assertThat(muster.log).hasSize(events);
        assertThat(muster.pool()).extracting("state", "members").containsExactly(BRAKED, 3);
    }

    @Test
    void aSurgeThatAQuotaHoldsWaitsAndSaysWhatWouldFreeIt() {
        cloud.troubles.coreQuota = 3;
        steady("count: 3");

        muster.applyPool("image: next");
        muster.runSeconds(3600);

        assertThat(images()).containsExactly("base", "base", "base");
        assertThat(muster.pool().state()).isEqualTo(WAITING);
        assertThat(muster.pool().why()).contains("web-4 waits in hold lab/quota/cores", "`maxUnavailable`");

        steady("image: next, rollout: {maxUnavailable: 1}");
        assertThat(images()).containsExactly("next", "next", "next");
        assertThat(cloud.everMade()).hasSize(6);
    }

    @Test
    void aPauseStopsTheRollAndARestartRollsWithTheSameSpec() {
        steady("count: 4");
        muster.ask("rollout: web, action: restart");
        muster.runUntil(() -> cloud.everMade().size() == 6);

        muster.ask("rollout: web, action: pause");
        muster.runSeconds(600);
        assertThat(cloud.everMade()).hasSize(6);
        assertThat(muster.pool()).extracting("state", "members", "available").containsExactly(PAUSED, 4, 4);

        muster.ask("rollout: web, action: resume");
        muster.awaitPool(STEADY);
        assertThat(cloud.instances())
                .hasSize(4)
                .doesNotContainAnyElementsOf(cloud.everMade().subList(0, 4));
    }

    @Test
    void membersThatGrowOldTogetherAreRolledOneAtATime() {
        steady("count: 5, maxAge: 1h");
        muster.runSeconds(3500);
        assertThat(cloud.everMade()).hasSize(5);

        muster.runUntil(() -> {
            assertThat(cloud.instances()).hasSizeBetween(5, 6);
            return cloud.everMade().size() == 10;
        });
    }

    @Test
    void withNoOldMemberToKeepNewOnesAllStartWithTheNewSpec() {
        steady("count: 1");
        steady("count: 0");

        steady("count: 3, image: next");

        assertThat(cloud.everMade()).extracting(server -> server.image).containsExactly("base", "next", "next", "next");
    }

    @Test
    void labelsChangeInPlace() {
        steady("count: 3");

        steady("labels: {team: shop}");

        assertThat(cloud.everMade()).hasSize(3).allMatch(server -> server.labels.equals(Map.of("team", "shop")));
    }

    @Test
    void aPoolWhoseEveryMemberFailsItsCheckCanBeRolledToAMendedImage() {
        steady("count: 4, ready: {tcp: 22}");
        Set<String> old =
                cloud.instances().stream().map(server -> server.address).collect(toSet());
        muster.setGuests(
                target -> old.contains(target.address()) ? Optional.of("refuses connections") : Optional.empty());
        muster.awaitPool(WAITING);

        steady("image: next, ready: {tcp: 22}");

        assertThat(images()).hasSize(4).containsOnly("next");
    }

    @Test
    void aMemberThatIsToBeRebootedIsNotTakenWhileAnotherIsMissing() {
        String limits = "heal: false, rollout: {maxSurge: 0, maxUnavailable: 1}";
        steady("count: 4, " + limits);
        cloud.lose(cloud.instances().get(0));
        muster.awaitPool(WAITING);
        List<Resource> running = cloud.instances();
        cloud.troubles.refuse(Call.REBOOT, 503, "Service Unavailable");
        muster.ask("reboot: web-4");
        muster.runSeconds(1);

        muster.applyPool("image: next, " + limits);
        muster.runSeconds(10);
        assertThat(cloud.instances()).isEqualTo(running);

        cloud.troubles.allow(Call.REBOOT);
        muster.awaitPool(STEADY);
        assertThat(images()).hasSize(4).containsOnly("next");
    }
}
