package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Prometheus's own tool reads the example rules, and fires them on made-up series. */
class AlertRulesIT {
    @Test
    void eachRuleFiresWhenItShould() {
        assumeTrue(Program.find("promtool").isPresent(), "promtool is not on the PATH");

        Path tests = Program.CHECKOUT.resolve("system-tests/src/test/resources/alerts-test.yaml");
        assertThat(Program.run(Map.of(), "", List.of("promtool", "test", "rules", tests.toString()))
                        .succeeded()
                        .out())
                .contains("SUCCESS");
    }
}
