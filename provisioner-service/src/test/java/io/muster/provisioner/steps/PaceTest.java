package io.muster.provisioner.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Report;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Step;
import io.muster.provisioner.cloud.Sighting;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PaceTest {
    private final Rig rig = new Rig();

    @Test
    void aQuickCloudDoesNotWaitForTheLog() {
        rig.logDelay = Duration.ofMillis(100);
        rig.longestDelay = Duration.ofMillis(2);
        rig.apply("name: web, count: 1000");

        // Eight to each trip through the log would take 25 seconds.
        rig.runSeconds(6);

        assertThat(rig.cloud.everMade).hasSize(1000);
    }

    @Test
    void aSlowCloudHasFewAttemptsOpenedAhead() {
        rig.longestDelay = Duration.ofSeconds(2);
        rig.apply("name: web, count: 200");

        for (int second = 0; second < 60; second++) {
            rig.runSeconds(1);
            assertThat(rig.statuses())
                    .filteredOn(
                            machine -> machine.next() != null && machine.next().action() == Step.Action.CREATE)
                    .hasSizeLessThan(24);
        }
        assertThat(rig.cloud.everMade).hasSizeGreaterThan(30);
    }

    @Test
    void attemptsThatWereOpenedAheadAreWithdrawnOnceAQuotaIsFull() {
        rig.cloud.coreQuota = 500;
        rig.apply("name: web, count: 1000");

        rig.runUntil(() -> rig.count(Phase.SUSPENDED) == 500 && rig.count(Phase.PROVISIONED) == 500);

        assertThat(rig.cloud.everMade).hasSize(500);
        assertThat(rig.cloud.calls("create")).isLessThan(560);
        assertThat(rig.log)
                .anyMatch(event -> event.fact() instanceof Report.AttemptClosed closed
                        && closed.reason() == Report.Closure.NEVER_SENT);
    }

    @Test
    void anAttemptThatWasOpenedAheadIsNotSentOnceItsSpecHasChanged() {
        rig.apply("name: web, count: 1000");
        rig.runUntil(() -> rig.cloud.everMade.size() >= 300);

        rig.apply("name: web, count: 1000, size: medium");
        rig.runUntil(() -> rig.count(Phase.PROVISIONED) == 1000);

        assertThat(rig.cloud.everMade)
                .hasSize(1000)
                .filteredOn(server -> server.launch.placement().size().equals("small"))
                .hasSizeLessThan(340);
        assertThat(rig.log)
                .anyMatch(event -> event.fact() instanceof Report.AttemptClosed closed
                        && closed.reason() == Report.Closure.NEVER_SENT);
    }

    @Test
    void aFleetThatStreamsInForMinutesTakesFewerListsThanCreates() {
        for (int number = 0; number < 100; number++) {
            rig.apply("name: web" + number);
            rig.runSeconds(2);
        }
        rig.runUntil(() -> rig.count(Phase.PROVISIONED) == 100);

        assertThat(rig.cloud.calls("list")).isLessThan(130);
    }

    @Test
    void aMachineThatIsStuckDoesNotSlowTheLookAtANewOne() {
        rig.cloud.buildTime = Duration.ofHours(1);
        rig.apply("name: stuck");
        rig.runSeconds(600);
        rig.cloud.everMade.get(0).forced = Sighting.Condition.STARTING;
        rig.cloud.buildTime = Duration.ofSeconds(1);

        rig.apply("name: quick");
        rig.runSeconds(2);

        assertThat(rig.status("quick").phase()).isEqualTo(Phase.PROVISIONED);
    }
}
