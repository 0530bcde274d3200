package io.muster.simulation.scripted;

import static io.muster.core.api.PoolStatus.State.STEADY;
import static io.muster.core.api.PoolStatus.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.PoolStatus;
import io.muster.core.event.PoolRule;
import io.muster.simulation.clouds.Call;
import io.muster.simulation.clouds.Project;
import io.muster.simulation.clouds.Resource;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolHealingTest {
    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    private List<Resource> steady(String keys) {
        muster.applyPool(keys);
        muster.awaitPool(STEADY);
        return cloud.instances();
    }

    @Test
    void anInstanceThatTheCloudSaysHasEndedIsMadeAgainAtOnceHoweverManyThereAre() {
        Scenario ec2 = new Scenario("aws");
        ec2.applyPool("count: 4");
        ec2.awaitPool(STEADY);
        ec2.cloud.instances().forEach(ec2.cloud::lose);
        ec2.runUntil(() -> ec2.pool().available() < 4);

        ec2.runSeconds(1);

        assertThat(ec2.cloud.instances())
                .extracting(server -> server.machine)
                .containsExactlyInAnyOrder("web-1", "web-2", "web-3", "web-4");
    }

    @Test
    void oneThatIsMerelyAbsentIsReplacedAfterItsTime() {
        cloud.lose(steady("count: 4").get(0));
        muster.awaitPool(WAITING);
        assertThat(muster.pool().why()).contains("is not shown by its cloud. It is replaced at");

        muster.runSeconds(295);
        assertThat(cloud.instances()).hasSize(3);
        muster.runSeconds(10);
        assertThat(cloud.instances()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"image: base", "image: next", "labels: {team: shop}"})
    void aCloudThatDeniesAllItsInstancesForTenMinutesCostsNone(String meanwhile) {
        List<Resource> before = steady("count: 6");

        cloud.troubles.denyInstances(true);
        muster.runSeconds(120);
        muster.applyPool(meanwhile);
        muster.runSeconds(480);

        assertThat(muster.pool().why()).contains("6 members are unavailable", "replaces none");
        assertThat(cloud.instances()).containsAll(before);
        muster.applyPool("image: base");
        cloud.troubles.denyInstances(false);
        muster.runSeconds(1200);
        assertThat(cloud.instances()).isEqualTo(before);
        assertThat(muster.pool().state()).isEqualTo(STEADY);
    }

    @Test
    void aRollDoesNotTakeAMemberThatHealingIsAboutToFindAgain() {
        Resource only = steady("count: 1, heal: {after: 2s}").get(0);
        cloud.troubles.denyInstances(true);
        muster.runUntil(() -> muster.pool().available() == 0);
        cloud.troubles.denyInstances(false);

        muster.applyPool("image: absent, heal: {after: 2s}");
        muster.awaitPool(PoolStatus.State.BRAKED);
        muster.runSeconds(600);

        assertThat(cloud.everMade()).containsExactly(only);
        assertThat(cloud.instances()).containsExactly(only);
    }

    @Test
    void membersThatComeBackOneByOneAfterAnOutageEachGetTheirTime() {
        List<Resource> before = steady("count: 5, ready: {tcp: 22}");
        Set<String> back = new HashSet<>();
        muster.setGuests(target -> back.contains(target.address()) ? Optional.empty() : Optional.of("gives no answer"));
        muster.runSeconds(3600);

        for (Resource server : before) {
            back.add(server.address);
            muster.runSeconds(60);
        }

        assertThat(cloud.everMade()).isEqualTo(before);
        assertThat(muster.pool().state()).isEqualTo(STEADY);
    }

    @Test
    void aRetryOverridesThatLimit() {
        List<Resource> before = steady("count: 3, ready: {tcp: 22}");
        muster.setGuests(target -> before.stream().anyMatch(server -> server.address.equals(target.address()))
                ? Optional.of("gives no answer")
                : Optional.empty());
        muster.runSeconds(600);

        before.forEach(server -> muster.retry(server.machine));
        muster.awaitPool(STEADY);

        assertThat(cloud.instances()).hasSize(3).doesNotContainAnyElementsOf(before);
    }

    @Test
    void nothingIsHealedOnTheWordOfAnAccountThatHasStoppedAnswering() {
        cloud.lose(steady("count: 4").get(0));
        muster.awaitPool(WAITING);
        cloud.troubles.refuse(Call.LIST, 503, "Down");

        muster.runSeconds(3600);
        assertThat(muster.pool().why()).contains("cannot be observed");
        assertThat(muster.log)
                .noneMatch(event -> event.cause() != null && event.cause().isRule(PoolRule.HEAL));

        cloud.troubles.allow(Call.LIST);
        muster.awaitPool(STEADY);
        assertThat(cloud.instances()).hasSize(4);
    }

    @Test
    void aMemberThatWasStoppedByCommandIsLeftAloneAndOneThatWasStoppedInTheCloudIsNot() {
        List<Resource> before = steady("count: 5");
        muster.ask("stop: " + before.get(0).machine);
        before.get(1).off = true;

        muster.runSeconds(3600);

        assertThat(cloud.instances()).hasSize(5).contains(before.get(0)).doesNotContain(before.get(1));
        assertThat(muster.pool()).extracting("state", "available").containsExactly(STEADY, 4);
    }

    @Test
    void aPoolThatDoesNotHealSaysSo() {
        cloud.lose(steady("count: 2, heal: false").get(0));

        muster.runSeconds(3600);

        assertThat(cloud.everMade()).hasSize(2);
        assertThat(muster.pool().why()).contains("does not heal", "muster retry web-");
    }

    @Test
    void aHeldMemberOverflowsAndEachNewOneTriesTheFirstEntryAgain() {
        cloud.troubles.fullZones.add("a");
        muster.applyPool("count: 2, zone: a, overflow: [{zone: b}]");
        muster.runSeconds(55);
        assertThat(muster.pool().why()).contains("lab/capacity/small in a");
        muster.awaitPool(STEADY);

        cloud.troubles.fullZones.clear();
        muster.ask("scale: web, count: 3");
        muster.awaitPool(STEADY);
        assertThat(cloud.instances()).extracting(server -> server.zone).containsExactly("b", "b", "a");

        muster.ask("scale: web, count: 1");
        muster.awaitPool(STEADY);
        assertThat(cloud.instances()).extracting(server -> server.zone).containsExactly("a");
    }

    @Test
    void aMemberThatEveryEntryRefusesGoesRoundEverMoreRarely() {
        cloud.troubles.fullZones.addAll(List.of("a", "b"));
        muster.applyPool("count: 1, zone: a, overflow: [{zone: b}]");
        muster.runSeconds(6 * 3600);
        assertThat(muster.log)
                .filteredOn(event -> event.cause() != null && event.cause().isRule(PoolRule.OVERFLOW))
                .hasSizeBetween(10, 25);

        cloud.troubles.fullZones.remove("a");
        muster.runSeconds(3700);

        assertThat(muster.pool().state()).isEqualTo(STEADY);
    }
}
