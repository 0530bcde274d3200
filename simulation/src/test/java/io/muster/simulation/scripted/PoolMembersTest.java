package io.muster.simulation.scripted;

import static io.muster.core.api.PoolStatus.State.DESTROYED;
import static io.muster.core.api.PoolStatus.State.STEADY;
import static io.muster.core.api.PoolStatus.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Receipt;
import io.muster.simulation.clouds.Project;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PoolMembersTest {
    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    private void steady(String keys) {
        muster.applyPool(keys);
        muster.awaitPool(STEADY);
    }

    private List<String> names() {
        return cloud.instances().stream().map(server -> server.machine).sorted().toList();
    }

    @Test
    void aNewMemberTakesTheLowestFreeNumberAndASteadyPoolWritesNothing() {
        steady("count: 4");
        muster.ask("scale: web, count: 3");
        muster.destroy("web-2");
        muster.awaitPool(STEADY);
        steady("count: 4");
        int events = muster.log.size();

        assertThat(muster.applyPool("image: base").pools()).singleElement().matches(receipt -> !receipt.changed());
        muster.runSeconds(86_400);

        assertThat(muster.log).hasSize(events);
        assertThat(names()).hasSize(4).contains("web-1", "web-2", "web-3");
    }

    @Test
    void itTakesInItsFleetsMachinesWithoutARebuildAndNeverRemovesAProtectedOne() {
        muster.apply("name: web, count: 3");
        muster.apply("name: web-4, protect: true");
        muster.runSeconds(10);

        assertThat(muster.applyPool("count: 4").machines())
                .hasSize(4)
                .allMatch(receipt -> receipt.action() == Receipt.Action.JOIN);
        muster.awaitPool(STEADY);
        assertThat(cloud.everMade()).hasSize(4);

        steady("count: 2, image: next");
        assertThat(muster.instanceOf("web-4").image).isEqualTo("base");
        assertThat(cloud.instances()).hasSize(2);
        assertThat(muster.pool().why()).contains("`protect`: web-4");
        assertThatThrownBy(() -> muster.ask("destroyPool: web")).hasMessageContaining("`web-4` is protected");
    }

    @Test
    void aScaleDownTakesThoseWithoutAnInstanceAndThenTheUnavailable() {
        cloud.troubles.coreQuota = 3;
        steady("count: 3");
        muster.ask("scale: web, count: 4");
        muster.awaitPool(WAITING);
        muster.ask("stop: web-1");
        cloud.troubles.coreQuota = 0;

        muster.ask("scale: web, count: 2");
        muster.awaitPool(STEADY);

        assertThat(names()).containsExactly("web-2", "web-3");
    }

    @Test
    void aClaimedMachineIsAnOrdinaryOneThatNoPruneAndNoDestroyOfThePoolTakes() {
        steady("count: 2");

        MachineStatus claimed = muster.ask("claim: web, ttl: 1h, labels: {job: '7'}, requestId: one")
                .status();
        muster.awaitPool(STEADY);
        assertThat(names()).containsExactly("web-1", "web-2", "web-3");
        assertThat(claimed).extracting("name", "pool", "claimedFrom").containsExactly("web-1", null, "web");

        muster.ask("prune: true, machines: [{name: other, account: lab, image: base, size: small}]");
        muster.awaitPool(DESTROYED);
        muster.runSeconds(3500);
        assertThat(names()).containsExactly("other", "web-1");
        assertThat(muster.instanceOf("web-1").labels).isEqualTo(Map.of("job", "7"));
        muster.runSeconds(120);
        assertThat(names()).containsExactly("other");
    }

    @Test
    void claimsGetEachMemberOnceAndThenARefusal() {
        steady("count: 2");

        assertThat(Stream.generate(() -> muster.ask("claim: web").status().instanceId())
                        .limit(2))
                .doesNotHaveDuplicates();

        assertThatThrownBy(() -> muster.ask("claim: web")).hasMessageContaining("no available member");
    }

    @Test
    void whatCannotWorkIsRefusedBeforeAnythingChanges() {
        muster.apply("fleet: other, name: web-3");
        assertThatThrownBy(() -> muster.applyPool("count: 2"))
                .hasMessageContaining("`web-3`, which belongs to a machine of fleet `other`");
        assertThatThrownBy(() -> muster.applyPool("image: base")).hasMessageContaining("needs a `count`");
        steady("count: 1");

        assertThatThrownBy(() -> muster.apply("name: web-1, size: large"))
                .hasMessageContaining("is a member of pool `web`");
        assertThatThrownBy(() -> muster.ask(
                        "fleet: other, pools: [{name: web, count: 1, account: lab, image: base, size: small}]"))
                .hasMessageContaining("belongs to fleet `default`");
        assertThatThrownBy(() -> muster.ask("rollout: web, action: undo"))
                .hasMessageContaining("nothing to go back to");
        assertThatThrownBy(() -> muster.ask("claim: web, labels: {'a/b': c}"))
                .hasMessageContaining("cannot be set on openstack");
        assertThatThrownBy(() -> muster.ask("scale: wbe, count: 1")).hasMessageContaining("There is no pool");

        steady("count: 3");
        assertThat(names()).containsExactly("web-1", "web-2", "web-3", "web-4");
        assertThat(muster.status("web-3").fleet()).isEqualTo("other");
    }
}
