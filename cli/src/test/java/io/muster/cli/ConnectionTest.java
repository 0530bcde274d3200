package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.page;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest extends CommandFixture {
    private static final Response UNAVAILABLE = Response.of(Problem.Kind.UNAVAILABLE.problem("Kafka is down."));

    @Test
    void theServerIsFoundInTheHome() throws IOException {
        environment.keySet().removeIf(name -> !name.equals("MUSTER_HOME"));
        Files.writeString(folder.resolve("stack.json"), "{\"url\": \"" + server.url() + "\"}");
        Files.writeString(folder.resolve("token"), "from-the-file\n");
        server.on(LIST, page());

        assertThat(run("status")).isZero();
        assertThat(server.calls()).extracting(Call::authorization).containsExactly("Bearer from-the-file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"status", "status --watch", "apply - --wait", "history a", "retry a", "destroy a --yes"})
    void noStackIsOneLine(String arguments) {
        environment.keySet().removeIf(name -> !name.equals("MUSTER_HOME"));

        assertThat(run(arguments.split(" ", -1))).isEqualTo(1);
        assertThat(err.toString()).contains("no stack is running", "muster up").hasLineCount(1);
        assertThat(out.toString()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"status --watch", "apply - --wait", "retry a b", "destroy --fleet shop --yes"})
    void aServerThatIsDownIsOneLineAtOnce(String arguments) {
        server.close();

        assertThat(run(arguments.split(" ", -1))).isEqualTo(1);
        assertThat(err.toString())
                .contains("cannot reach the server at " + server.url())
                .hasLineCount(1);
        assertThat(time.now()).isEqualTo(SteppedTime.START);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MUSTER_TOKEN | ''                            | MUSTER_TOKEN is not set
            MUSTER_URL   | ''                            | MUSTER_URL is not set
            MUSTER_TOKEN | s3crét                        | printable ASCII
            MUSTER_URL   | 127.0.0.1:PORT                | must be an http or https address
            MUSTER_URL   | http://me:s3cr@127.0.0.1:PORT | must be an http or https address
            """)
    void badSettingsAreNamedButNotQuoted(String variable, String value, String cause) {
        environment.put(variable, value.replace("127.0.0.1:PORT", server.url().substring("http://".length())));

        assertThat(run("status")).isEqualTo(1);
        assertThat(err.toString()).contains(cause).doesNotContain("s3cr").hasLineCount(1);
        assertThat(server.calls()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | <html>                          | its answer is not JSON
            200 | {}                              | its answer lists no machines
            200 | {"machines": [], "next": "a"}   | its pages do not end
            200 | {"machines": [{"phase": "new"}]} | is it a newer release?
            302 | moved                           | follows no redirect
            401 | {}                              | refuses the token
            404 | <html>                          | status 404
            503 | {"detail": "Catching up."}      | is unavailable: Catching up.
            """)
    void anOddAnswerIsOneLine(int status, String body, String cause) {
        server.on(LIST, new Response(status, body));

        assertThat(run("status")).isEqualTo(1);
        assertThat(err.toString()).contains(cause).hasLineCount(1);
        assertThat(server.calls()).extracting(Call::route).containsOnly(LIST);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status  | GET /v1/machines  | 429 | 7
            status  | GET /v1/machines  | 503 | Fri, 25 Dec 2026 10:00:07 GMT
            apply - | POST /v1/machines | 503 | 7
            replay  | POST /v1/replays  | 429 | 7
            """)
    void aRetryAfterIsWaitedOut(String arguments, String route, int status, String retryAfter) {
        server.on(
                route,
                new Response(status, "{}", retryAfter),
                new Response(200, "{\"machines\": [], \"deadLetters\": []}"));

        assertThat(run(arguments.split(" ", -1))).isZero();
        assertThat(time.now()).isEqualTo(SteppedTime.START.plusSeconds(7));
        assertThat(err.toString()).contains("trying again in 7s");
    }

    @Test
    void aRetryAfterThatIsTooLongIsReportedAndNotCutShort() {
        server.on(APPLY, new Response(429, "{}", "3600"));

        assertThat(run("apply", "-")).isEqualTo(1);
        assertThat(server.calls()).hasSize(1);
        assertThat(err.toString()).contains("it asks to wait 1h").doesNotContain("may have been accepted");
    }

    @Test
    void aWaitObeysRetryAfterWithinItsOwnTimeout() {
        server.on(APPLY, accepted("web"));
        server.on(LIST, new Response(503, "{}", "20"));

        assertThat(run("apply", "-", "--timeout", "30s")).isEqualTo(2);
        assertThat(server.calls(LIST)).hasSize(2);
        assertThat(time.now()).isEqualTo(SteppedTime.START.plusSeconds(30));
    }

    @Test
    void aReplayThatMayHaveBegunIsNotSentAgainAndSaysSo() {
        server.on("POST /v1/replays", new Response(503, "{}", "1"));

        assertThat(run("replay")).isEqualTo(1);
        assertThat(server.calls()).hasSize(1);
        assertThat(err.toString()).contains("it may have been done").hasLineCount(1);
    }

    @Test
    void aWriteIsRepeatedUnderOneKey() {
        server.on(APPLY, UNAVAILABLE, StubServer.HANG_UP, StubServer.HANG_UP, accepted("web"));

        assertThat(run("apply", "-")).isZero();
        assertThat(server.calls(APPLY))
                .hasSize(4)
                .extracting(Call::idempotencyKey)
                .containsOnly("key-1");
    }

    @Test
    void aWriteGivesUpAndSaysThatItMayHaveLanded() {
        server.on(APPLY, UNAVAILABLE);

        assertThat(run("apply", "-")).isEqualTo(1);
        assertThat(server.calls()).hasSize(6);
        assertThat(err.toString()).contains("Kafka is down", "safe to repeat").hasLineCount(1);
    }
}
