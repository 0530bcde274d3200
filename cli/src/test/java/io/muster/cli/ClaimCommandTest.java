package io.muster.cli;

import static io.muster.cli.PoolSamples.POOLS;
import static io.muster.cli.PoolSamples.WEB;
import static io.muster.cli.PoolSamples.pool;
import static io.muster.cli.PoolSamples.pools;
import static io.muster.cli.Samples.machine;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClaimCommandTest extends CommandFixture {
    private static final String CLAIM = "POST " + WEB + "/claims";
    private static final Response NONE =
            Response.of(Problem.Kind.NONE_AVAILABLE.problem("Pool `web` has no available member."));
    private static final Response CLAIMED = new Response(
            201, machine("web-2", "provisioned").put("claimedFrom", "web").toString());

    @BeforeEach
    void haveAPool() {
        server.on(POOLS, pools(pool("web", "scaling").put("available", 0).put("why", "Waiting for web-2 to run.")));
    }

    @Test
    void jsonIsTheMachinesStatus() throws IOException {
        server.on(CLAIM, CLAIMED);

        assertThat(run("claim", "web", "--ttl", "90m", "-l", "job=a=b", "--json"))
                .isZero();

        assertThat(json()).hasToString(CLAIMED.body());
        assertThat(server.calls())
                .extracting(Call::bodyAsLatin1)
                .containsExactly("{\"ttl\":\"1h30m\",\"labels\":{\"job\":\"a=b\"}}");
    }

    @Test
    void withoutAWaitAnEmptyPoolIsStatusTwo() {
        server.on(CLAIM, NONE);

        assertThat(run("claim", "web", "--json")).isEqualTo(2);

        assertThat(err.toString()).contains("no available member");
        assertThat(out.toString()).isEmpty();
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void aWaitKeepsOneKeyThroughRefusalsAndMoreLostRepliesThanOneCallRepeats() {
        server.on(
                CLAIM,
                Stream.of(List.of(NONE, NONE), Collections.nCopies(14, StubServer.HANG_UP), List.of(CLAIMED))
                        .flatMap(List::stream)
                        .toArray(Response[]::new));

        assertThat(run("claim", "web", "--wait")).isZero();

        assertThat(server.calls(CLAIM))
                .hasSize(17)
                .extracting(Call::idempotencyKey)
                .containsOnly("key-1");
        assertThat(out.toString())
                .containsSubsequence("Waiting for web-2 to run.", "Still waiting", "Claimed web-2 from pool web.");
    }

    @Test
    void aTimeoutSaysWhetherAMachineMayHaveBeenClaimed() {
        server.on(CLAIM, StubServer.HANG_UP, StubServer.HANG_UP, NONE);
        assertThat(run("claim", "web", "--timeout", "3s")).isEqualTo(2);
        server.on(CLAIM, NONE, StubServer.HANG_UP);
        assertThat(run("claim", "web", "--timeout", "3s")).isEqualTo(2);

        assertThat(err.toString().lines())
                .satisfiesExactly(
                        first -> assertThat(first).contains("nothing was claimed"),
                        second -> assertThat(second).contains("may have been claimed"));
    }

    @Test
    void anyOtherRefusalEndsTheWait() {
        server.on(CLAIM, NONE, Response.of(Problem.Kind.CONFLICT.problem("Pool `web` is destroyed.")));

        assertThat(run("claim", "web", "--wait")).isEqualTo(1);
        assertThat(server.calls(CLAIM)).hasSize(2);
    }

    @Test
    void withNoServerItDoesNotWait() {
        server.close();

        assertThat(run("claim", "web", "--wait")).isEqualTo(1);
        assertThat(time.now()).isEqualTo(SteppedTime.START);
    }
}
