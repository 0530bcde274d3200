package io.muster.cli;

import static io.muster.cli.PoolSamples.POOLS;
import static io.muster.cli.PoolSamples.WEB;
import static io.muster.cli.PoolSamples.member;
import static io.muster.cli.PoolSamples.pool;
import static io.muster.cli.PoolSamples.poolReceipt;
import static io.muster.cli.PoolSamples.poolReply;
import static io.muster.cli.PoolSamples.pools;
import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.receipt;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Call;
import io.muster.core.api.Receipt;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolDestroyTest extends CommandFixture {
    private static final String DESTROY = "DELETE " + WEB;
    private static final String DESTROY_FLEET = "DELETE /v1/machines";
    private static final Receipt GOING = poolReceipt("web", Receipt.Action.DESTROY);

    @BeforeEach
    void haveAPool() {
        server.on(LIST, page(member("web-1", "provisioned")));
        server.on(DESTROY, poolReply(GOING, receipt("web-1", 1)));
    }

    @Test
    void aYesDestroysThePoolThoughItHasMadeAMemberMeanwhile() {
        input = "y\n";
        server.on(
                DESTROY,
                poolReply(GOING, receipt("web-1", 1)),
                poolReply(GOING, receipt("web-1", 1), receipt("web-2", 1)));

        assertThat(run("destroy", "--pool", "web")).isZero();

        assertThat(err.toString()).contains("provisioned", "Destroy 1 pool (web) and 1 machine?");
        assertThat(out.toString()).contains("Destroying 1 pool: web", "Destroying 2 machines: web-1, web-2");
        assertThat(destroys()).containsExactly(DESTROY);
    }

    @Test
    void aPoolWithNoMembersIsAskedAboutToo() {
        server.on(LIST, page());
        server.on(DESTROY, poolReply(GOING));
        server.on(DESTROY_FLEET, poolReply(GOING));

        assertThat(run("destroy", "--pool", "web")).isEqualTo(1);
        assertThat(run("destroy", "--fleet", "shop")).isEqualTo(1);

        assertThat(err.toString().lines().filter(line -> line.startsWith("Destroy 1 pool (web)?")))
                .hasSize(2);
        assertThat(destroys()).isEmpty();
    }

    @Test
    void aFleetThatGainedAPoolDuringTheQuestionIsKept() {
        input = "y\n";
        server.on(DESTROY_FLEET, accepted("db"), poolReply(GOING, receipt("db", 1)));

        assertThat(run("destroy", "--fleet", "shop")).isEqualTo(1);

        assertThat(err.toString()).contains("has gained pool web");
        assertThat(destroys()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--pool ci", "-l a=b", "--fleet shop", "web-1"})
    void aPoolGoesWithNoOtherSelector(String other) {
        assertThat(run(("destroy --yes --pool web " + other).split(" ", -1))).isEqualTo(1);
        assertThat(server.calls()).isEmpty();
    }

    @Test
    void theWaitLastsUntilThePoolIsDestroyed() throws IOException {
        server.on(LIST, page(member("web-1", "destroyed")));
        server.on(POOLS, pools(pool("web", "destroying")), pools(pool("web", "destroyed")));

        assertThat(run("destroy", "--pool", "web", "--yes", "--wait", "--json")).isZero();
        assertThat(json().at("/pools/0/state").asText()).isEqualTo("destroyed");
    }

    @Test
    void severalFleetsTakeTheirPoolsWithThem() {
        input = "y\n";
        server.on(POOLS, pools(pool("web", "steady")));
        server.on(LIST, page(member("web-1", "provisioned"), machine("db", "provisioned")));
        server.on(DESTROY_FLEET + "/db", accepted("db"));

        assertThat(run("destroy", "--fleet", "shop", "--fleet", "other")).isZero();

        assertThat(err.toString())
                .contains("Destroy 1 pool (web) and 2 machines?")
                .doesNotContain("warning");
        assertThat(destroys()).containsExactly(DESTROY, DESTROY_FLEET + "/db");
    }

    @Test
    void destroyingAMemberWarnsThatItComesBack() {
        server.on(DESTROY_FLEET + "/web-1", accepted("web-1"));

        assertThat(run("destroy", "web-1", "--yes")).isZero();
        assertThat(err.toString()).contains("web-1: a pool makes its members again");
    }

    private List<String> destroys() {
        return server.calls("DELETE").stream()
                .filter(call -> !String.valueOf(call.query()).contains("dryRun=true"))
                .map(Call::route)
                .toList();
    }
}
