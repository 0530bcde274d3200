package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.overQuota;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.receipt;
import static io.muster.cli.Samples.reply;
import static io.muster.cli.Samples.troubled;
import static io.muster.cli.Samples.warned;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Documents;
import io.muster.core.files.Mistake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplyCommandTest extends CommandFixture {
    @Test
    void theFileIsSentAsItIs() throws IOException {
        byte[] bytes = "name: wéb\r\n".getBytes(UTF_16);
        Path file = Files.write(folder.resolve("fleet.yaml"), bytes);
        server.on(APPLY, accepted("web"));

        assertThat(run("apply", file.toString(), "--json")).isZero();
        assertThat(server.calls(APPLY)).extracting(Call::bodyAsLatin1).containsExactly(new String(bytes, ISO_8859_1));
        assertThat(json().at("/machines/0/uid").asText()).isEqualTo("uid-web");
    }

    @Test
    void eachMistakeHasItsFileAndLine() throws IOException {
        Path file = Files.writeString(folder.resolve("fleet.yaml"), "imgae: base");
        List<Mistake> mistakes = List.of(new Mistake(3, "unknown key"), new Mistake(9, "no account"));
        server.on(APPLY, Response.of(Problem.of(new BadInputException(mistakes))));

        assertThat(run("apply", file.toString(), "--wait", "--json")).isEqualTo(1);
        assertThat(err.toString().lines()).containsExactly(file + ":3: unknown key", file + ":9: no account");
        assertThat(json().at("/problems/0/errors/1/line").asInt()).isEqualTo(9);
    }

    @Test
    void inputThatCannotBeSentIsRefusedFirst() {
        input = "#".repeat(Documents.MAX_BYTES + 1);

        assertThat(run("apply", "-")).isEqualTo(1);
        assertThat(run("apply", folder.resolve("absent.yaml").toString())).isEqualTo(1);
        assertThat(run("apply", "-", "--timeout", "soon")).isEqualTo(1);
        assertThat(err.toString())
                .contains("MiB; split it", "absent.yaml", "`soon` is not a duration")
                .hasLineCount(3);
        assertThat(server.calls()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "provisioned, --wait, 0",
        "skipped, --wait, 0",
        "skipped, --strict, 2",
        "failed, --wait, 2",
        "destroyed, --wait, 2"
    })
    void theExitStatusFollowsTheWorstMachine(String phase, String option, int status) {
        server.on(APPLY, accepted("a", "b"));
        server.on(
                LIST,
                page(machine("a", "provisioning"), machine("b", phase)),
                page(machine("a", "provisioned"), machine("b", phase)));

        assertThat(run("apply", "-", option)).isEqualTo(status);
        assertThat(server.calls(LIST)).hasSize(2);
    }

    @Test
    void aStatusFromBeforeTheWriteDoesNotEndTheWait() {
        server.on(APPLY, reply(receipt("web", 2)));
        server.on(
                LIST,
                page(),
                page(machine("web", "destroyed").put("uid", "former").put("revision", 5)),
                page(overQuota("web").put("phase", "failed")),
                page(machine("web", "provisioned").put("revision", 2)));

        assertThat(run("apply", "-", "--wait")).isZero();
        assertThat(server.calls(LIST)).hasSize(4);
    }

    @Test
    void aTroubleFromBeforeTheWriteIsNotToldButAFormerMachinesIs() {
        server.on(APPLY, reply(receipt("web", 2), receipt("db", 1)));
        server.on(
                LIST,
                page(
                        overQuota("web"),
                        troubled("db", "destroying", "conflict", "Locked").put("uid", "former")));

        assertThat(run("apply", "-", "--timeout", "1s")).isEqualTo(2);
        assertThat(out.toString()).contains("2 queued", "Locked").doesNotContain("Quota");
    }

    @Test
    void anotherMachineUnderTheNameIsNoSuccess() {
        server.on(APPLY, accepted("web"));
        server.on(
                LIST,
                page(machine("web", "provisioning")),
                page(machine("web", "provisioned").put("uid", "later")));

        assertThat(run("apply", "-", "--wait")).isEqualTo(2);
        assertThat(server.calls(LIST)).hasSize(2);
    }

    @Test
    void aSharedTroubleIsOneLineAndATimeoutCancelsNothing() {
        server.on(APPLY, accepted("web-1", "web-2", "web-3"));
        server.on(LIST, page(machine("web-1", "provisioned"), overQuota("web-2"), overQuota("web-3")));

        assertThat(run("apply", "-", "--wait", "--timeout", "20s")).isEqualTo(2);
        assertThat(out.toString().lines().filter(line -> line.startsWith("[")))
                .containsExactly(
                        "[0s] 2 suspended, 1 provisioned",
                        "[0s] web-2, web-3: suspended (quota) in account lab. The cloud said: (403) "
                                + Samples.QUOTA_MESSAGE
                                + ". Ask the operator. Next: Muster checks within 15s whether it can go on.");
        assertThat(out.toString()).contains("Timed out after 20s: 2 suspended, 1 provisioned. Nothing was cancelled");
        assertThat(time.since(SteppedTime.START)).isEqualTo(Duration.ofSeconds(20));
        assertThat(server.calls("DELETE")).isEmpty();
    }

    @Test
    void theWaitOutlastsARestartAndEndsWithWarnings() throws IOException {
        server.on(APPLY, accepted("web"));
        server.on(
                LIST,
                StubServer.HANG_UP,
                StubServer.HANG_UP,
                Response.of(Problem.Kind.UNAVAILABLE.problem("Catching up.")),
                page(warned(machine("web", "provisioned"), "image-gone", "It is deleted.")));

        assertThat(run("apply", "-", "--wait", "--json")).isZero();
        assertThat(err.toString())
                .containsOnlyOnce("Still waiting")
                .contains("warning: web: image-gone: It is deleted.");
        assertThat(json().at("/machines/0/phase").asText()).isEqualTo("provisioned");
        assertThat(json().get("timedOut").asBoolean()).isFalse();
    }

    @Test
    void tenThousandDifferentTroublesTakeFewLinesAndFewCalls() {
        String[] names = IntStream.range(0, 10_000).mapToObj(i -> "web-" + i).toArray(String[]::new);
        server.on(APPLY, accepted(names));
        server.on(
                LIST,
                page(Arrays.stream(names)
                        .map(name -> warned(troubled(name, "suspended", "unknown", "No_" + name), "odd", name))
                        .toArray(ObjectNode[]::new)));

        assertThat(run("apply", "-", "--timeout", "1s")).isEqualTo(2);
        assertThat(out.toString().lines()).hasSizeLessThan(100);
        assertThat(out.toString()).contains("And 9990 other troubles", "And 9990 other warnings");
        assertThat(server.calls(LIST)).extracting(Call::query).containsOnly("limit=1000&fleet=shop");
    }

    @Test
    void aLongWaitStopsTellingNewTroubles() {
        String[] names = IntStream.range(0, 60).mapToObj(i -> "web-" + i).toArray(String[]::new);
        server.on(APPLY, accepted(names));
        server.on(
                LIST,
                page(Arrays.stream(names)
                        .map(name -> troubled(name, "suspended", "unknown", "No_" + name))
                        .toArray(ObjectNode[]::new)));

        assertThat(run("apply", "-", "--timeout", "1m")).isEqualTo(2);
        assertThat(out.toString().lines().filter(line -> line.contains("The cloud said:")))
                .hasSize(50);
        assertThat(out.toString()).containsOnlyOnce("Further troubles");
    }
}
