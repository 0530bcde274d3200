package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.overQuota;
import static io.muster.cli.Samples.page;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.demo.Demo;
import io.muster.cli.demo.DemoCommand;
import io.muster.cli.demo.TemporaryHome;
import io.muster.cli.view.Printer;
import io.muster.cli.view.Terminal;
import io.muster.simulator.Simulator;
import io.muster.simulator.SimulatorClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoCommandTest extends CommandFixture {
    @Test
    void anUnknownNameListsTheKnownOnes() {
        assertThat(run("demo", "quota-404")).isEqualTo(1);
        assertThat(err.toString())
                .contains("`quota-404`", "quota-403", "image-gone")
                .hasLineCount(1);
    }

    @Test
    void aStatusThatTheLedgerDoesNotBearOutFailsTheDemo() {
        server.on(APPLY, accepted("web-1", "web-2"));
        server.on(
                LIST,
                page(
                        machine("web-1", "provisioned"),
                        machine("web-2", "provisioned"),
                        overQuota("web-3"),
                        overQuota("web-4"),
                        overQuota("web-5"),
                        overQuota("web-6")));

        for (String name : List.of("quota-403", "image-gone")) {
            assertThat(play(name)).singleElement().satisfies(result -> {
                assertThat(result.passed()).isFalse();
                assertThat(result.failure()).contains("not true that the cloud has exactly 2 servers");
            });
        }
    }

    @Test
    void aStackThatDoesNothingFailsTheDemoInBoundedTime() {
        server.on(APPLY, accepted("web-1"));
        server.on(LIST, page(machine("web-1", "pending")));

        assertThat(play("quota-403", "image-gone"))
                .extracting(Demo.Result::failure)
                .containsExactly(
                        "after 2m it is not true that 2 are provisioned and 4 are suspended for quota",
                        "not played, after an earlier failure");
    }

    @Test
    void aTemporaryHomeLeavesNothingButTheLogsThatAreWanted() throws IOException {
        Path root;
        try (TemporaryHome temporary = TemporaryHome.create()) {
            root = fill(temporary);
        }
        assertThat(root).doesNotExist();

        Path logs;
        try (TemporaryHome temporary = TemporaryHome.create()) {
            root = fill(temporary);
            logs = temporary.keepLogs();
        }
        Files.delete(logs.resolve("kafka.log"));
        Files.delete(logs);
        assertThat(root).isEmptyDirectory();
        Files.delete(root);
    }

    private static Path fill(TemporaryHome temporary) throws IOException {
        Files.writeString(temporary.home().tokenFile(), "token");
        Files.writeString(Files.createDirectory(temporary.home().logs()).resolve("kafka.log"), "started");
        return temporary.home().root();
    }

    private List<Demo.Result> play(String... names) {
        try (Simulator simulator =
                Simulator.start(folder.resolve("simulator"), Clock.fixed(time.now(), ZoneOffset.UTC))) {
            Environment own = new Environment(
                    environment,
                    InputStream.nullInputStream(),
                    time,
                    () -> "key",
                    Terminal.NONE,
                    Terminal.NONE,
                    Terminal.NONE);
            return Demo.of(List.of(names))
                    .play(DemoCommand.context(
                            own, new SimulatorClient(simulator.controlUrl()), new Printer(standardOutput)));
        }
    }
}
