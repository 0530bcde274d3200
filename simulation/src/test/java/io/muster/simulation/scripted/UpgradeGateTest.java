package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import io.muster.engine.requests.UpgradeGate;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UpgradeGateTest {
    private final Scenario muster = new Scenario();

    @BeforeEach
    void anOlderReplicaRuns() {
        muster.services.gate =
                () -> Optional.of(new UpgradeGate.Wait("status-service still has a replica of 0.1.0", false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stop: a",
                "forget: a",
                "pools: [{name: web, count: 1, account: lab, image: base, size: small}]",
                "name: b, account: lab, image: base, size: small, ttl: 1h",
                "name: b, account: lab, image: base, size: {cores: 1}",
                "name: b, account: lab, image: base, size: small, priority: 1",
                "name: b, account: lab, image: base, size: small, ready: {tcp: 22}",
                "name: b, account: lab, image: base, size: small, volumes: [{name: d, sizeGb: 1, keep: true}]",
                "name: b, account: lab, adopt: x"
            })
    void aNewFeatureWaitsUntilItHasGone(String request) {
        muster.apply("name: a");
        muster.await("a", Phase.PROVISIONED);

        assertThatThrownBy(() -> muster.ask(request))
                .hasMessageContaining("status-service still has a replica of 0.1.0");
        muster.services.gate = UpgradeGate.OPEN;

        assertThat(muster.ask(request).accepted()).isTrue();
    }

    @Test
    void whatThatReleaseCouldDoIsDoneAsItDidIt() {
        muster.apply("name: a, securityGroups: [web], labels: {ttl: 1h}, volumes: [{sizeGb: 1}]");
        muster.await("a", Phase.PROVISIONED);

        muster.apply("name: a, securityGroups: [db], labels: {ttl: 1h}, volumes: [{sizeGb: 1}]");
        muster.runSeconds(60);

        assertThat(muster.instanceOf("a").securityGroups).containsExactly("web");
        assertThat(muster.status("a").hasWarning(Warning.OUTDATED)).isTrue();
        muster.destroy("a");
        muster.await("a", Phase.DESTROYED);
    }
}
