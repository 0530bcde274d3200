package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Response;
import io.muster.cli.view.Terminal;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a person sees. The output is played on a model of a terminal, which fails on any control that it does not know. */
class TerminalTest extends CommandFixture {
    private static final Pattern PIECE = Pattern.compile("\033\\[(\\??\\d*)([A-Za-z])|\r|\n|[^\\p{Cc}]+");
    private static final Terminal.Size SIZE = new Terminal.Size(16, 60);

    /** The screen after each redraw, and at the end. */
    private final List<List<String>> views = new ArrayList<>();

    @BeforeEach
    void attach() {
        terminal = () -> Optional.of(SIZE);
    }

    @Test
    void aWaitIsRedrawnInPlaceAndLeavesOnlyItsResult() {
        server.on(APPLY, accepted("web-1", "web-2"));
        server.on(
                LIST,
                page(machine("web-1", "provisioning"), Samples.overQuota("web-2")),
                page(machine("web-1", "provisioned"), machine("web-2", "provisioning")),
                page(machine("web-1", "provisioned"), machine("web-2", "provisioned")));

        assertThat(run("apply", "-", "--wait")).isZero();

        play();
        assertThat(String.join(" ", views.get(0)).replaceAll(" +", " "))
                .contains(
                        "1 provisioning, 1 suspended", Samples.QUOTA_MESSAGE, "Ask the operator.", "checks within 15s");
        assertThat(views.get(1)).hasSize(5).noneMatch(line -> line.contains("uota"));
        assertThat(views.get(views.size() - 1))
                .containsExactly(
                        "Accepted 2 machines: 2 new or changed, 0 unchanged.",
                        "NAME   ACCOUNT  PHASE        FOR    ZONE  ADDRESS  NOTE",
                        "web-1  lab      provisioned  1m30s  az1   -",
                        "web-2  lab      provisioned  1m30s  az1   -",
                        "",
                        "Done in 0s: 2 provisioned.");
    }

    @Test
    void aRollIsRedrawnAboveTheFilesMachines() {
        server.on(APPLY, PoolSamples.poolReply(PoolSamples.poolReceipt("web", null), Samples.receipt("db", 1)));
        server.on(LIST, page(machine("db", "provisioning")), page(machine("db", "provisioned")));
        Response rolling = PoolSamples.pools(PoolSamples.pool("web", "rolling").put("current", 1));
        server.on(PoolSamples.POOLS, rolling, rolling, PoolSamples.pools(PoolSamples.pool("web", "steady")));

        assertThat(run("apply", "-", "--wait")).isZero();

        play();
        assertThat(views.get(0))
                .containsSubsequence(
                        "[0s] 1 provisioning, 1 pool rolling",
                        "POOL  STATE    COUNT  AVAILABLE  CURRENT  MEMBERS  ACCOUNTS",
                        "web   rolling  3      3          1        3        3 in lab",
                        "  It is rolling.")
                .anyMatch(line -> line.startsWith("db "));
        assertThat(views.get(views.size() - 1))
                .noneMatch(line -> line.contains("rolling"))
                .contains("Done in 0s: 1 provisioned, 1 pool steady.");
    }

    @Test
    void aLargeFleetFitsTheScreenWithItsTroubledMachinesFirst() {
        ObjectNode[] machines = IntStream.rangeClosed(1, 150)
                .mapToObj(n -> n == 140 ? Samples.overQuota("web-" + n) : machine("web-" + n, "provisioning"))
                .toArray(ObjectNode[]::new);
        server.on(
                APPLY,
                accepted(Stream.of(machines)
                        .map(each -> each.get("name").asText())
                        .toArray(String[]::new)));
        server.on(LIST, page(machines));

        assertThat(run("apply", "-", "--timeout", "1s")).isEqualTo(2);

        play();
        assertThat(views.get(2).subList(1, views.get(2).size()))
                .hasSize(SIZE.rows() - 1)
                .allMatch(line -> line.length() <= SIZE.columns())
                .anyMatch(line -> line.matches("web-140 .* suspended .*"))
                .anyMatch(line -> line.matches("and 14\\d more"));
    }

    @Test
    void aWatchSaysWhenItsViewIsOutOfDate() {
        Response web = page(machine("web", "provisioned"));
        server.on(LIST, web, web, new Response(503, "{}"), web);
        standardOutput = new PrintWriter(out, true) {
            @Override
            public boolean checkError() {
                return server.calls().size() >= 4;
            }
        };

        assertThat(run("status", "--watch")).isZero();

        play();
        assertThat(views.get(1).get(1)).startsWith("This is out of date");
        assertThat(views.get(2)).hasSize(3).noneMatch(line -> line.contains("out of date"));
    }

    @Test
    void colourIsLeftOutForNoColorAndForAPipe() {
        server.on(LIST, page(Samples.troubled("web", "failed", "invalid", "\033[2Jbad")));

        run("status");
        assertThat(out.toString()).contains("\033[31mfailed\033[0m").doesNotContain("\033[2J");

        out.getBuffer().setLength(0);
        environment.put("NO_COLOR", "1");
        run("status");
        environment.remove("NO_COLOR");
        terminal = Terminal.NONE;
        run("status");
        assertThat(out.toString()).contains("failed").doesNotContain("\033");
    }

    private void play() {
        List<String> lines = new ArrayList<>(List.of(""));
        int row = 0;
        Matcher piece = PIECE.matcher(out.toString());
        for (int at = 0; at < out.getBuffer().length(); at = piece.end()) {
            assertThat(piece.find() && piece.start() == at)
                    .as("a known control at %d", at)
                    .isTrue();
            switch (piece.group(2) == null ? piece.group() : "\033" + piece.group(2)) {
                case "\n" -> lines.addAll(++row == lines.size() ? List.of("") : List.of());
                case "\033A" -> row -= Integer.parseInt(piece.group(1));
                case "\033K" -> lines.set(row, "");
                case "\033J" -> {
                    lines.subList(row, lines.size()).clear();
                    views.add(List.copyOf(lines));
                    lines.add("");
                }
                case "\r", "\033m", "\033l", "\033h" -> {}
                default -> lines.set(row, lines.get(row) + piece.group());
            }
        }
        views.add(lines.subList(0, lines.size() - 1));
    }
}
