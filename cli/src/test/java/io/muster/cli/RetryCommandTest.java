package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import org.junit.jupiter.api.Test;

class RetryCommandTest extends CommandFixture {
    private static final Response NOTHING_TO_RETRY =
            reply(new Receipt("b", "shop", "uid-b", 1, false, "There is nothing to retry.", null));

    @Test
    void itSaysHowManyMovedAndWhyOthersDidNot() {
        server.on("POST /v1/machines/a/retry", accepted("a"));
        server.on("POST /v1/machines/b/retry", NOTHING_TO_RETRY);
        server.on(
                "POST /v1/machines/c/retry",
                Response.of(ProblemException.noMachine("c").problem()));

        assertThat(run("retry", "c", "a", "b", "a")).isEqualTo(1);
        assertThat(out.toString().lines()).containsExactly("Retrying 1 machine: a", "b: There is nothing to retry.");
        assertThat(err.toString().lines()).containsExactly("muster: There is no machine named `c`.");
        assertThat(server.calls()).extracting(Call::idempotencyKey).containsExactly("key-1", "key-2", "key-3");
    }

    @Test
    void nothingToRetryIsNoError() {
        server.on("POST /v1/machines/b/retry", NOTHING_TO_RETRY);

        assertThat(run("retry", "b")).isZero();
        assertThat(out.toString()).startsWith("No machine was retried.");
    }

    @Test
    void anOutageDoesNotHideWhatWasDoneBeforeIt() {
        server.on("POST /v1/machines/a/retry", accepted("a"));
        server.on("POST /v1/machines/b/retry", new Response(503, "{}"));

        assertThat(run("retry", "a", "b", "c")).isEqualTo(1);
        assertThat(out.toString()).contains("Retrying 1 machine: a");
        assertThat(err.toString()).contains("no answer for b, c");
    }
}
