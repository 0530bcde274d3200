package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.volume;
import static io.muster.cli.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Call;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForgetCommandTest extends CommandFixture {
    private static final String FORGET = "POST /v1/machines/db/forget";

    @BeforeEach
    void runAProtectedMachine() {
        server.on(
                LIST, page(with(machine("db", "provisioned").put("protect", true), volume("db", "data", "attached"))));
        server.on(FORGET, accepted("db"));
    }

    @Test
    void aYesForgetsTheVeryMachineThatWasShown() throws IOException {
        input = "y\n";

        assertThat(run("forget", "db", "--force", "--json")).isZero();

        assertThat(err.toString()).contains("stays with the instance  data", "Forget 1 machine? Nothing is deleted");
        assertThat(server.calls(FORGET)).extracting(Call::query).containsExactly("uid=uid-db&force=true");
        assertThat(json().path("accepted").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"forget db", "forget db --force", "forget --fleet shop", "forget db typo --yes"})
    void withoutAYesOrWithAnUnknownNameNothingIsForgotten(String arguments) {
        input = "n\n";

        assertThat(run(arguments.split(" ", -1))).isEqualTo(1);
        assertThat(server.calls("POST")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"forgotten, 0", "destroyed, 2"})
    void theWaitEndsWellOnlyIfTheInstanceIsLeft(String phase, int status) {
        server.on(
                LIST,
                page(machine("db", "provisioned")),
                page(machine("db", "forgetting")),
                page(machine("db", phase)));

        assertThat(run("forget", "db", "--yes", "--wait")).isEqualTo(status);
        assertThat(out.toString()).contains("1 forgetting", "1 " + phase + ".");
    }
}
