package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Phase;
import io.muster.simulation.clouds.Project;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ExpiryTest {
    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    @Test
    void aTtlThatEndsDuringDowntimeFiresOnceAfterIt() {
        muster.apply("name: runner, ttl: 5m");
        muster.runSeconds(10);

        muster.takeRequestsDown(Duration.ofHours(2));
        assertThat(cloud.instances()).hasSize(1);
        muster.runSeconds(60);

        assertThat(cloud.instances()).isEmpty();
        assertThat(muster.log)
                .filteredOn(event -> event.fact() instanceof Wish.DestroyRequested)
                .hasSize(1);
    }

    @Test
    void applyingItAgainKeepsItsEndAndItsExtension() {
        muster.apply("name: runner, ttl: 5m");
        muster.runSeconds(200);
        muster.ask("extend: runner, by: 2m");
        muster.apply("name: runner, ttl: 5m, labels: {job: two}");

        muster.runSeconds(215);
        assertThat(cloud.instances()).hasSize(1);
        muster.runSeconds(10);
        assertThat(cloud.instances()).isEmpty();
    }

    @Test
    void aMachineThatStillWaitsExpiresToo() {
        cloud.troubles.coreQuota = 0;
        muster.apply("name: runner, ttl: 5m");

        muster.runSeconds(305);

        assertThat(muster.status("runner").phase()).isEqualTo(Phase.DESTROYED);
    }
}
