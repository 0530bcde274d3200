package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Report;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Step;
import io.muster.simulation.clouds.Call;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PaceTest {
    private final Scenario muster = new Scenario();

    @Test
    void aQuickCloudDoesNotWaitForTheLog() {
        muster.setLogLag(Duration.ofMillis(100));
        muster.setLatency(Duration.ofMillis(2));
        muster.apply("name: web, count: 1000");

        // Eight to each trip through the log would take 25 seconds.
        muster.runSeconds(6);

        assertThat(muster.cloud.everMade()).hasSize(1000);
    }

    @Test
    void aFleetsBurstDoesNotKeepAnotherFleetWaitingNorIsItStarved() {
        muster.setLatency(Duration.ofSeconds(2));
        muster.apply("fleet: burst, name: burst, count: 400");
        muster.runSeconds(10);
        int before = muster.cloud.everMade().size();

        muster.apply("fleet: other, name: other, count: 40, size: large");
        muster.runUntil(() -> made("large") == 40);

        assertThat(made("small") - before).isBetween(30L, 70L);
    }

    private long made(String size) {
        return muster.cloud.everMade().stream()
                .filter(server -> server.size.equals(size))
                .count();
    }

    @Test
    void aSlowCloudHasFewAttemptsOpenedAhead() {
        muster.setLatency(Duration.ofSeconds(2));
        muster.apply("name: web, count: 200");

        for (int second = 0; second < 60; second++) {
            muster.runSeconds(1);
            assertThat(muster.statuses())
                    .filteredOn(
                            machine -> machine.next() != null && machine.next().action() == Step.Action.CREATE)
                    .hasSizeLessThan(24);
        }
        assertThat(muster.cloud.everMade()).hasSizeGreaterThan(30);
    }

    @Test
    void attemptsThatWereOpenedAheadAreWithdrawnOnceAQuotaIsFull() {
        muster.cloud.troubles.coreQuota = 500;
        muster.apply("name: web, count: 1000");

        muster.runUntil(() -> muster.count(Phase.SUSPENDED) == 500 && muster.count(Phase.PROVISIONED) == 500);

        assertThat(muster.cloud.everMade()).hasSize(500);
        assertThat(muster.cloud.calls(Call.CREATE)).isLessThan(560);
        assertThat(muster.log)
                .anyMatch(event -> event.fact() instanceof Report.AttemptClosed closed
                        && closed.reason() == Report.Closure.NEVER_SENT);
    }

    @Test
    void anAttemptThatWasOpenedAheadIsNotSentOnceItsSpecHasChanged() {
        muster.apply("name: web, count: 1000");
        muster.runUntil(() -> muster.cloud.everMade().size() >= 300);

        muster.apply("name: web, count: 1000, size: large");
        muster.runUntil(() -> muster.count(Phase.PROVISIONED) == 1000);

        assertThat(muster.cloud.everMade())
                .hasSize(1000)
                .filteredOn(server -> server.size.equals("small"))
                .hasSizeLessThan(340);
        assertThat(muster.log)
                .anyMatch(event -> event.fact() instanceof Report.AttemptClosed closed
                        && closed.reason() == Report.Closure.NEVER_SENT);
    }

    @Test
    void aFleetThatStreamsInForMinutesTakesFewerListsThanCreates() {
        for (int number = 0; number < 100; number++) {
            muster.apply("name: web" + number);
            muster.runSeconds(2);
        }
        muster.runUntil(() -> muster.count(Phase.PROVISIONED) == 100);

        assertThat(muster.cloud.calls(Call.LIST)).isLessThan(130);
    }

    @Test
    void aMachineThatIsStuckDoesNotSlowTheLookAtANewOne() {
        muster.cloud.habits.buildTime = Duration.ofHours(1);
        muster.apply("name: stuck");
        muster.runSeconds(600);
        muster.cloud.habits.buildTime = Duration.ofSeconds(1);

        muster.apply("name: quick");
        muster.runSeconds(2);

        assertThat(muster.status("quick").phase()).isEqualTo(Phase.PROVISIONED);
    }
}
