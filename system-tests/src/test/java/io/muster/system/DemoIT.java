package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OwnStack
class DemoIT {
    @Test
    void everyFailureEndsAsItShould(@TempDir Path home) {
        Program.Result demo = Program.run(
                Map.of("MUSTER_HOME", home.toString(), "MUSTER_NO_BUILD", "1"),
                "",
                List.of(Program.CHECKOUT.resolve("muster").toString(), "demo"));

        assertThat(demo.succeeded().out().lines().filter(line -> line.startsWith("=== ")))
                .map(heading -> heading.replace("=", "").strip())
                .containsExactly(
                        "quota-403",
                        "retryable-error",
                        "terminated-early",
                        "not-ready",
                        "image-gone",
                        "bad-rollout",
                        "overflow");
        assertThat(home).as("the user's own home").isEmptyDirectory();
    }
}
