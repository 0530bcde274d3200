package io.muster.cli;

import static io.muster.cli.PoolSamples.POOLS;
import static io.muster.cli.PoolSamples.WEB;
import static io.muster.cli.PoolSamples.braked;
import static io.muster.cli.PoolSamples.member;
import static io.muster.cli.PoolSamples.pool;
import static io.muster.cli.PoolSamples.poolReceipt;
import static io.muster.cli.PoolSamples.poolReply;
import static io.muster.cli.PoolSamples.pools;
import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import java.io.IOException;
import java.io.PrintWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code pools}, {@code scale} and {@code rollout}, and pools in the commands about machines. */
class PoolsCommandTest extends CommandFixture {
    @Test
    void theTableHasEachPoolAndBelowItWhatAnyWaitsFor() {
        ObjectNode ci = pool("ci", "steady");
        ci.putObject("accounts").put("lab", 2).put("prod", 1);
        server.on(POOLS, pools(braked("web"), ci, pool("old", "destroyed")));

        assertThat(run("pools", "--fleet", "shop")).isZero();

        assertThat(out.toString()).isEqualTo("""
                POOL  FLEET  STATE   COUNT  AVAILABLE  CURRENT  MEMBERS  ACCOUNTS
                ci    shop   steady  3      3          3        3        2 in lab, 1 in prod
                web   shop   braked  3      3          0        3        3 in lab

                web: braked
                  3 new members in a row failed.
                  The cloud said: No such image
                  Advice: Mend it.

                Not shown: 1 destroyed pool.
                """);
        assertThat(server.calls()).extracting(Call::query).containsExactly("limit=1000&fleet=shop");
    }

    @Test
    void jsonPassesOnWhatThisReleaseDoesNotKnow() throws IOException {
        server.on(POOLS, pools(pool("web", "hibernating").put("novel", 1)));

        assertThat(run("pools", "web", "--json")).isZero();
        assertThat(json().at("/pools/0/novel").asInt()).isOne();
    }

    @Test
    void aWatchPrintsThePoolsThatChange() {
        ObjectNode ci = pool("ci", "steady");
        server.on(
                POOLS,
                pools(ci, pool("web", "rolling")),
                pools(ci, pool("web", "rolling")),
                pools(ci, pool("web", "steady")));
        standardOutput = new PrintWriter(out, true) {
            @Override
            public boolean checkError() {
                return server.calls().size() > 3;
            }
        };

        assertThat(run("pools", "--watch")).isZero();

        assertThat(out.toString())
                .containsOnlyOnce("Changed at")
                .containsOnlyOnce("ci ")
                .containsSubsequence("rolling", "Changed at", "steady");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pools wbe              | There is no pool named
            pools ../machines      | There is no pool named
            scale ../machines 1    | There is no pool named
            scale web -1           | must be from 0 to 10000
            scale web many         | is not an int
            scale web              | Missing required parameter
            rollout stop web       | is not one of pause, resume, undo, restart
            claim web --ttl 0s     | above zero
            claim web -l job       | K=V
            stop web-1 --pool web  | give either names
            stop --pool wbe        | no machine matches --pool wbe
            """)
    void badInputWritesNothing(String arguments, String cause) {
        server.on(POOLS, pools());
        server.on(POOLS + "/wbe", Response.of(ProblemException.noPool("wbe").problem()));
        server.on(LIST, page());

        assertThat(run(arguments.split(" ", -1))).isEqualTo(1);

        assertThat(err.toString()).contains(cause).hasLineCount(1);
        assertThat(server.calls("POST")).isEmpty();
    }

    @Test
    void aScaleGivesThePoolsReceipt() throws IOException {
        server.on("POST " + WEB + "/scale", poolReply(poolReceipt("web", Receipt.Action.SCALE)));

        assertThat(run("scale", "web", "5", "--json")).isZero();

        assertThat(server.calls()).extracting(Call::bodyAsLatin1).containsExactly("{\"count\":5}");
        assertThat(json().at("/pools/0/action").asText()).isEqualTo("scale");
        assertThat(err.toString()).contains("Scaling pool web to 5.");
    }

    @Test
    void aPausedPoolIsWaitedForUntilItHasItsCount() {
        server.on("POST " + WEB + "/scale", poolReply(poolReceipt("web", Receipt.Action.SCALE)));
        server.on(
                POOLS,
                pools(pool("web", "paused").put("members", 4)),
                pools(pool("web", "paused").put("available", 2)),
                pools(pool("web", "paused")));

        assertThat(run("scale", "web", "3", "--wait")).isZero();
        assertThat(server.calls(POOLS)).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "pause, paused, 0",
        "pause, braked, 0",
        "resume, steady, 0",
        "resume, braked, 2",
        "undo, steady, 0",
        "restart, paused, 2"
    })
    void aRolloutIsWaitedFor(String action, String state, int status) {
        server.on("POST " + WEB + "/rollout", poolReply(poolReceipt("web", null)));
        server.on(POOLS, pools(pool("web", "braked").put("revision", 1)), pools(pool("web", state)));

        assertThat(run("rollout", action, "web", "--wait")).isEqualTo(status);

        assertThat(server.calls().get(0).bodyAsLatin1()).isEqualTo("{\"action\":\"" + action + "\"}");
        assertThat(server.calls(POOLS)).hasSize(2);
    }

    @Test
    void aRefusedRolloutIsNotWaitedFor() {
        server.on("POST " + WEB + "/rollout", Response.of(Problem.Kind.CONFLICT.problem("Nothing to go back to.")));

        assertThat(run("rollout", "undo", "web", "--wait")).isEqualTo(1);

        assertThat(err.toString().lines()).containsExactly("muster: Nothing to go back to.");
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void aPoolSelectsItsMembers() {
        server.on(LIST, page(member("web-1", "provisioned")));
        server.on(APPLY + "/web-1/stop", accepted("web-1"));

        assertThat(run("stop", "--pool", "web")).isZero();

        assertThat(server.calls()).extracting(Call::query).containsExactly("limit=1000&pool=web", "uid=uid-web-1");
    }

    @Test
    void statusAndTheInventoryTellMembersFromClaimedMachines() throws IOException {
        server.on(
                LIST,
                page(
                        member("web-1", "provisioned"),
                        machine("web-2", "provisioned").put("claimedFrom", "web")));

        assertThat(run("inventory")).isZero();
        assertThat(json().at("/pool_web/hosts")).hasToString("[\"web-1\"]");
        assertThat(json().at("/_meta/hostvars/web-2/muster_claimed_from").asText())
                .isEqualTo("web");

        assertThat(run("status")).isZero();
        assertThat(out.toString()).contains("web-1  shop   web            lab", "web-2  shop   web (claimed)  lab");
    }
}
