package io.muster.provisioner.steps;

import static io.muster.core.lifecycle.Phase.DESTROYED;
import static io.muster.core.lifecycle.Phase.PROVISIONED;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Instance;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Secret;
import io.muster.provisioner.cloud.Job;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Orders of events that are too rare for the simulation's usual seeds to meet every time. */
class RacesTest {

    private final Rig rig = new Rig();
    private final FakeCloud cloud = rig.cloud;

    @Test
    void deletingThePortOfAServerThatIsNotVisibleYetDoesNotEndTheDestroy() {
        cloud.readLag = Duration.ofSeconds(20);
        rig.apply("name: web");
        rig.runUntil(() -> rig.status("web").instanceId() != null);
        cloud.parts.add(rig.expected("web").attempt().token());

        rig.destroy("web");
        rig.runUntil(() -> rig.status("web").phase() == DESTROYED);

        assertThat(cloud.servers()).isEmpty();
    }

    @Test
    void whatAReplayMadeIsNotCalledGoneWhileTheFirstCreateCanStillLand() {
        cloud.deduplicates = true;
        cloud.loseNextCreate(null);
        rig.apply("name: web");
        rig.runUntil(() -> rig.status("web").instanceId() != null);
        Instant replayed = rig.time.instant();

        rig.destroy("web");
        rig.runUntil(() -> rig.status("web").phase() == DESTROYED);

        assertThat(Duration.between(replayed, rig.time.instant()))
                .isBetween(Rig.SETTLE_TIME.minusSeconds(1), Rig.SETTLE_TIME.plusSeconds(15));
    }

    @Test
    void labelsThatWereSetJustBeforeACrashComeOffWhenTheSpecGoesBack() {
        rig.apply("name: web");
        rig.runUntil(() -> rig.status("web").phase() == PROVISIONED);
        rig.apply("name: web, labels: {team: shop}");
        rig.runUntil(() -> cloud.calls("relabel") == 1);

        rig.crash();
        rig.apply("name: web");
        rig.runSeconds(1);
        rig.restart();
        rig.runSeconds(10);

        assertThat(cloud.everMade.get(0).labels).isEmpty();
        assertThat(rig.status("web").warnings()).isEmpty();
    }

    @Test
    void aStrayIsReportedForAsLongAsItExistsAndIsNeverDeleted() {
        rig.apply("name: web");
        rig.runUntil(() -> rig.status("web").phase() == PROVISIONED);
        Machine web = rig.expected("web");
        Instance copy = cloud.create(new Job(
                Rig.INSTALLATION,
                "unheard-of",
                "web",
                web.order().spec(),
                web.attempt().launch(),
                null,
                Secret::sealed));

        rig.runSeconds(300);
        assertThat(rig.strays()).containsExactly(copy.id());
        assertThat(cloud.servers()).hasSize(2);

        cloud.vanish(cloud.everMade.get(1));
        rig.runSeconds(70);
        assertThat(rig.strays()).isEmpty();
    }
}
