package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.lifecycle.Phase;
import io.muster.simulation.clouds.Call;
import io.muster.simulation.clouds.Project;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetDeletesTest {
    private static final int FLEET = 160;

    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    @BeforeEach
    void provisionAFleet() {
        muster.apply("fleet: web, name: web, count: " + FLEET);
        muster.runUntil(() -> muster.count(Phase.PROVISIONED) == FLEET);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 120})
    void aFleetTakesLittleMoreThanOneCallAMachineHoweverSlowTheCloudIs(int deleteSeconds) {
        cloud.habits.deleteTime = Duration.ofSeconds(deleteSeconds);
        int before = cloud.allCalls();

        muster.destroyFleet("web");
        muster.runUntil(() -> muster.count(Phase.DESTROYED) == FLEET);

        assertThat(cloud.instances()).isEmpty();
        // A delete that is under way is read again twice a minute, for which an adapter sends nothing and this cloud
        // counts a call.

        assertThat(cloud.allCalls() - before).isLessThan(FLEET * (1 + deleteSeconds / 30) + FLEET * 3 / 10);
    }

    @Test
    void aPauseStopsTheDeletesThatASharedReadHadPrepared() {
        muster.destroyFleet("web");
        muster.runUntil(() -> cloud.calls(Call.REMOVE) > 20);

        muster.pause(true);
        muster.runSeconds(1);
        int sent = cloud.calls(Call.REMOVE);
        muster.runSeconds(60);

        assertThat(cloud.calls(Call.REMOVE)).isEqualTo(sent).isLessThan(FLEET);
        muster.pause(false);
        muster.runUntil(() -> muster.count(Phase.DESTROYED) == FLEET);
        assertThat(cloud.instances()).isEmpty();
    }

    @Test
    void ifTheSharedReadFailsEachMachineMakesItsOwnCalls() {
        cloud.troubles.refuse(Call.LIST, 503, "Service Unavailable");

        muster.destroyFleet("web");
        muster.runUntil(() -> muster.count(Phase.DESTROYED) == FLEET);

        assertThat(cloud.instances()).isEmpty();
    }
}
