package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.lifecycle.Phase;
import io.muster.simulation.clouds.Project;
import io.muster.simulation.clouds.Resource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PriorityTest {
    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDatabaseGetsTheFreedSlotAheadOfRunnersThatHaveWaitedLonger(boolean givesFigures) {
        cloud.habits.givesFigures = givesFigures;
        cloud.troubles.coreQuota = 1;
        muster.apply("name: old");
        muster.runSeconds(10);
        muster.apply("name: runner, count: 30");
        muster.runSeconds(60);
        muster.apply("name: db, priority: 10");
        muster.runSeconds(30);

        muster.destroy("old");
        muster.runSeconds(120);

        assertThat(cloud.instances()).extracting(server -> server.machine).containsExactly("db");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void roomThatIsFreedPieceByPieceIsKeptForALargeMachine(boolean givesFigures) {
        cloud.habits.givesFigures = givesFigures;
        cloud.troubles.coreQuota = 8;
        muster.apply("name: runner, count: 30");
        muster.runSeconds(60);
        muster.apply("name: db, size: large, priority: 10");
        muster.runSeconds(30);

        for (Resource runner : cloud.instances()) {
            muster.destroy(runner.machine);
            muster.runSeconds(30);
        }
        muster.runSeconds(120);

        assertThat(cloud.instances()).extracting(server -> server.machine).containsExactly("db");
    }

    @Test
    void aMachineThatCanNeverFitHoldsNobodyUp() {
        cloud.troubles.coreQuota = 0;
        muster.apply("name: db, size: huge, priority: 10");
        muster.apply("name: runner, count: 3");
        muster.runSeconds(30);

        cloud.troubles.coreQuota = 3;
        muster.runSeconds(30);

        assertThat(cloud.instances()).hasSize(3);
    }

    @Test
    void theHighestPriorityIsTheOneThatProbesAFullZone() {
        cloud.troubles.fullZones.add("a");
        muster.apply("name: runner, count: 10, zone: a");
        muster.runSeconds(60);
        muster.apply("name: db, zone: a, priority: 1");
        muster.runUntil(
                () -> muster.count(Phase.SUSPENDED) == 11 && cloud.instances().isEmpty());

        cloud.troubles.fullZones.clear();
        muster.runUntil(() -> !cloud.instances().isEmpty());

        assertThat(cloud.instances().get(0).machine).isEqualTo("db");
    }
}
