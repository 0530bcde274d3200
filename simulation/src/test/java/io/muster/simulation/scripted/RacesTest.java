package io.muster.simulation.scripted;

import static io.muster.core.lifecycle.Phase.DESTROYED;
import static io.muster.core.lifecycle.Phase.PROVISIONED;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Instance;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Secret;
import io.muster.provisioning.cloud.Job;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Orders of events that are too rare for the simulation's usual seeds to meet every time. */
class RacesTest {

    private final Scenario muster = new Scenario();
    private final FakeCloud cloud = muster.cloud;

    @Test
    void deletingThePortOfAServerThatIsNotVisibleYetDoesNotEndTheDestroy() {
        cloud.readLag = Duration.ofSeconds(20);
        muster.apply("name: web");
        muster.runUntil(() -> muster.status("web").instanceId() != null);
        cloud.parts.add(muster.expected("web").attempt().token());

        muster.destroy("web");
        muster.runUntil(() -> muster.status("web").phase() == DESTROYED);

        assertThat(cloud.servers()).isEmpty();
    }

    @Test
    void whatAReplayMadeIsNotCalledGoneWhileTheFirstCreateCanStillLand() {
        cloud.deduplicates = true;
        cloud.loseNextCreate(null);
        muster.apply("name: web");
        muster.runUntil(() -> muster.status("web").instanceId() != null);
        Instant replayed = muster.time.instant();

        muster.destroy("web");
        muster.runUntil(() -> muster.status("web").phase() == DESTROYED);

        assertThat(Duration.between(replayed, muster.time.instant()))
                .isBetween(Scenario.SETTLE_TIME.minusSeconds(1), Scenario.SETTLE_TIME.plusSeconds(15));
    }

    @Test
    void labelsThatWereSetJustBeforeACrashComeOffWhenTheSpecGoesBack() {
        muster.apply("name: web");
        muster.runUntil(() -> muster.status("web").phase() == PROVISIONED);
        muster.apply("name: web, labels: {team: shop}");
        muster.runUntil(() -> cloud.calls("relabel") == 1);

        muster.crash();
        muster.apply("name: web");
        muster.runSeconds(1);
        muster.restart();
        muster.runSeconds(10);

        assertThat(cloud.everMade.get(0).labels).isEmpty();
        assertThat(muster.status("web").warnings()).isEmpty();
    }

    @Test
    void aStrayIsReportedForAsLongAsItExistsAndIsNeverDeleted() {
        muster.apply("name: web");
        muster.runUntil(() -> muster.status("web").phase() == PROVISIONED);
        Machine web = muster.expected("web");
        Instance copy = cloud.create(new Job(
                muster.installation(),
                "unheard-of",
                "web",
                web.order().spec(),
                web.attempt().launch(),
                null,
                Secret::sealed));

        muster.runSeconds(300);
        assertThat(muster.strays()).containsExactly(copy.id());
        assertThat(cloud.servers()).hasSize(2);

        cloud.vanish(cloud.everMade.get(1));
        muster.runSeconds(70);
        assertThat(muster.strays()).isEmpty();
    }
}
