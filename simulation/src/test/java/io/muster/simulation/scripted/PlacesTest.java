package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.lifecycle.Phase;
import io.muster.simulation.clouds.Call;
import io.muster.simulation.clouds.Project;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacesTest {
    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    private long madeIn(String zone) {
        return cloud.everMade().stream()
                .filter(server -> zone.equals(server.zone))
                .count();
    }

    @ParameterizedTest
    @CsvSource({"1, false", "20, false", "3, true"})
    void fewCreatesGoToAFullZoneHoweverLateItSaysSo(int buildSeconds, boolean spread) {
        cloud.habits.buildTime = Duration.ofSeconds(buildSeconds);
        cloud.troubles.fullZones.add("a");
        muster.apply("name: web, count: 200, zone: [a, b, c], spread: " + spread);
        muster.runUntil(() -> muster.count(Phase.PROVISIONED) == 200);

        assertThat(madeIn("a")).isBetween(1L, 39L);
        assertThat(cloud.instances()).hasSize(200);
    }

    @Test
    void aFleetStaysInItsFirstChoiceWhileThatHasRoomAndSlowBuildsDoNotHoldItBack() {
        cloud.habits.buildTime = Duration.ofMinutes(10);
        muster.apply("name: web, count: 200, zone: [a, b]");
        muster.runSeconds(120);

        assertThat(madeIn("a")).isEqualTo(200);
    }

    @Test
    void coresMoveOnToTheNextSizeThatFitsWhenTheFirstHasNoCapacity() {
        cloud.troubles.fullSizes.add("medium");

        muster.apply("name: web, size: {cores: 2}");
        muster.await("web", Phase.PROVISIONED);

        assertThat(cloud.everMade()).extracting(server -> server.size).containsExactly("medium", "large");
    }

    @Test
    void spreadSharesAFleetOut() {
        muster.apply("name: web, count: 90, zone: [a, b, c], spread: true");
        muster.runSeconds(30);

        assertThat(Stream.of("a", "b", "c").map(this::madeIn)).containsOnly(30L);
    }

    @Test
    void aPlaceThatHasJustRefusedIsTriedLastAndLaterFirstAgain() {
        cloud.troubles.fullZones.add("a");
        muster.apply("name: first, zone: [a, b]");
        muster.runSeconds(20);
        cloud.troubles.fullZones.clear();
        muster.apply("name: second, zone: [a, b]");
        muster.runSeconds(300);
        muster.apply("name: third, zone: [a, b]");
        muster.runSeconds(10);

        assertThat(Stream.of("first", "second", "third")
                        .map(name -> muster.status(name).zone()))
                .containsExactly("b", "b", "a");
    }

    @Test
    void aSuspendedMachineThatKeepsProbingTakesNoSlotOfANarrowWindow() {
        cloud.troubles.fullZones.add("a");
        muster.apply("name: first, zone: [a, b]");
        muster.runSeconds(400);
        cloud.troubles.fullZones.clear();
        cloud.troubles.refuse(Call.RESOLVE, 403, "Policy doesn't allow os_compute_api:servers:create to be performed.");
        muster.apply("name: denied, image: other, zone: [a, b]");
        muster.runSeconds(200);
        int probes = cloud.calls(Call.RESOLVE);
        muster.runUntil(() -> cloud.calls(Call.RESOLVE) > probes);
        muster.runSeconds(1);
        cloud.troubles.allow(Call.RESOLVE);

        muster.apply("name: bystander, zone: [a, b]");
        muster.runSeconds(3);

        assertThat(muster.status("denied").phase()).isEqualTo(Phase.SUSPENDED);
        assertThat(cloud.instances()).extracting(server -> server.machine).containsExactly("first", "bystander");
    }
}
