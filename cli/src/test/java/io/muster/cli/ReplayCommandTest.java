package io.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.cli.view.Terminal;
import io.muster.core.api.Receipt;
import io.muster.core.api.Replayed;
import io.muster.core.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest extends CommandFixture {
    private static final String REPLAY = "POST /v1/replays";

    @BeforeEach
    void keepALetterThatDestroys() {
        List<Receipt> receipts = List.of(
                new Receipt("db", "shop", "uid-db", 2, true, null, Receipt.Action.DESTROY),
                new Receipt("web", "shop", "uid-web", 2, true, null, Receipt.Action.UPDATE));
        Replayed.Letter letter = new Replayed.Letter(41, Instant.EPOCH, null, "It was protected.", true, null);
        server.on(REPLAY, new Response(200, Json.write(Replayed.of(true, receipts, List.of(letter)))));
    }

    private List<String> realRuns() {
        return server.calls(REPLAY).stream()
                .map(Call::bodyAsLatin1)
                .filter(body -> body.contains("\"dryRun\":false"))
                .toList();
    }

    @Test
    void aDryRunSaysWhatItWouldDestroy() {
        assertThat(run("replay", "--dead-letters", "--dry-run")).isZero();

        assertThat(out.toString()).contains("Would destroy 1 machine: db", "Would change 1 machine: web");
    }

    @ParameterizedTest
    @CsvSource({"y, 0, 1", "n, 1, 0", "'', 1, 0"})
    void atATerminalItAsksAndRedrivesOnlyWhatWasShown(String typed, int status, int runs) {
        terminal = () -> Optional.of(new Terminal.Size(24, 100));
        input = typed;

        assertThat(run("replay", "--dead-letters")).isEqualTo(status);

        assertThat(err.toString()).contains("Would destroy 1 machine: db", "Destroy 1 machine?");
        assertThat(realRuns()).hasSize(runs).allMatch(body -> body.contains("\"upTo\":41"));
    }

    @Test
    void aScriptIsNotAsked() {
        assertThat(run("replay", "--dead-letters")).isZero();

        assertThat(out.toString()).contains("Destroying 1 machine: db");
        assertThat(server.calls(REPLAY)).hasSameSizeAs(realRuns());
    }
}
