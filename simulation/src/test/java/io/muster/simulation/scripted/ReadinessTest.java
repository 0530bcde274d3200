package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import io.muster.provisioning.readiness.Prober;
import io.muster.simulation.clouds.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadinessTest {
    private static final Optional<String> REFUSED = Optional.of("refuses connections");

    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    @Test
    void aMachineIsReadyOnceItsOwnAddressAnswersAndASteadyOneLogsNothing() {
        Set<Prober.Target> checked = new HashSet<>();
        muster.setGuests(target -> REFUSED);
        muster.apply("name: web, ready: {http: 8080, path: /healthz}");
        muster.runSeconds(30);
        assertThat(muster.status("web"))
                .extracting("phase", "ready", "warnings")
                .containsExactly(Phase.PROVISIONED, false, List.of());

        muster.setGuests(target -> {
            checked.add(target);
            return Optional.empty();
        });
        muster.runSeconds(5);
        assertThat(muster.status("web").ready()).isTrue();
        int events = muster.log.size();
        muster.restart();
        muster.runSeconds(3600);

        assertThat(muster.log).hasSize(events);
        assertThat(checked).containsExactly(new Prober.Target(muster.instanceOf("web").address, 8080, "/healthz"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp: 22", "signal: true"})
    void oneThatMissesItsTimeGetsAWarningAndIsKept(String check) {
        muster.setGuests(target -> REFUSED);
        muster.apply("name: web, ready: {within: 2m, " + check + "}");
        muster.runSeconds(115);
        assertThat(muster.status("web").warnings()).isEmpty();

        muster.runSeconds(25);

        assertThat(muster.status("web").hasWarning(Warning.NOT_READY)).isTrue();
        assertThat(cloud.instances()).hasSize(1);
    }

    @Test
    void oneLostPacketChangesNothingAndAPortThatStaysClosedDoes() {
        muster.apply("name: web, ready: {tcp: 22}");
        muster.runSeconds(10);
        int events = muster.log.size();
        AtomicInteger checks = new AtomicInteger();
        muster.setGuests(target -> REFUSED.filter(any -> checks.incrementAndGet() % 2 == 0));
        muster.runSeconds(600);
        assertThat(muster.log).hasSize(events);

        muster.setGuests(target -> REFUSED);
        muster.runSeconds(15);

        assertThat(muster.status("web").ready()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"169.254.169.254", "0.0.0.0", "fd00:ec2::254", "fe80::1", "example.test", "224.0.0.1"})
    void noCheckGoesToAnAddressThatNoInstanceCanHave(String address) {
        List<Prober.Target> checked = new ArrayList<>();
        cloud.onCreate = server -> server.address = address;
        muster.setGuests(target -> {
            checked.add(target);
            return Optional.empty();
        });

        muster.apply("name: web, ready: {http: 80, within: 1m}");
        muster.runSeconds(120);

        assertThat(checked).isEmpty();
        assertThat(muster.status("web").warnings())
                .singleElement()
                .matches(warning -> warning.message().contains("no address"));
    }

    @Test
    void aSignalIsForTheInstanceOfTheMoment() {
        muster.apply("name: web, ready: {signal: true}");
        muster.runSeconds(10);
        muster.ask("ready: web");
        assertThat(muster.status("web").ready()).isTrue();

        cloud.lose(muster.instanceOf("web"));
        muster.await("web", Phase.FAILED);
        muster.retry("web");
        muster.await("web", Phase.PROVISIONED);

        assertThat(muster.status("web").ready()).isFalse();
    }
}
