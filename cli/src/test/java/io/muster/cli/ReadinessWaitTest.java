package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.warned;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadinessWaitTest extends CommandFixture {
    @BeforeEach
    void acceptOneMachine() {
        server.on(APPLY, accepted("web"));
    }

    @Test
    void anApplyWaitsUntilTheMachineIsReady() {
        server.on(LIST, page(booting()), page(booting()), page(booting().put("ready", true)));

        assertThat(run("apply", "-", "--wait")).isZero();

        assertThat(server.calls(LIST)).hasSize(3);
        assertThat(out.toString()).contains("1 provisioned (1 not ready)", "1 provisioned.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"not-ready", "not-running"})
    void aMachineThatMissesItsTimeOrIsOffEndsTheWaitWithStatusTwo(String warning) {
        server.on(LIST, page(booting()), page(warned(booting(), warning, "Nothing answers.")));

        assertThat(run("apply", "-", "--wait")).isEqualTo(2);

        assertThat(out.toString()).contains(warning + ": Nothing answers.", "Not all went well");
    }

    @Test
    void aStoppedMachineFailsOnlyAStrictApply() {
        server.on(LIST, page(machine("web", "stopped").put("ready", false)));

        assertThat(run("apply", "-", "--wait")).isZero();
        assertThat(run("apply", "-", "--strict")).isEqualTo(2);
    }

    private static ObjectNode booting() {
        return machine("web", "provisioned").put("ready", false);
    }
}
