package io.muster.simulator;

import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh simulator on a stepped clock. */
abstract class SimulatorFixture {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final SteppedClock clock = new SteppedClock();

    @TempDir
    Path directory;

    Simulator simulator;

    /** Called after each start, since the ports change. */
    abstract void connect(SimulatorClient controls) throws Exception;

    @BeforeEach
    final void start() throws Exception {
        simulator = Simulator.start(directory, clock);
        connect(new SimulatorClient(simulator.controlUrl()));
    }

    @AfterEach
    final void stop() {
        simulator.close();
    }

    /** Long enough for a build or a delete. */
    final void settle() {
        clock.advance(Duration.ofSeconds(1));
    }
}
