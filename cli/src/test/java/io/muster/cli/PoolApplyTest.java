package io.muster.cli;

import static io.muster.cli.PoolSamples.POOLS;
import static io.muster.cli.PoolSamples.member;
import static io.muster.cli.PoolSamples.planOf;
import static io.muster.cli.PoolSamples.pool;
import static io.muster.cli.PoolSamples.poolPlan;
import static io.muster.cli.PoolSamples.poolReceipt;
import static io.muster.cli.PoolSamples.poolReply;
import static io.muster.cli.PoolSamples.pools;
import static io.muster.cli.Samples.entry;
import static io.muster.cli.Samples.fate;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.receipt;
import static io.muster.cli.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Receipt;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolApplyTest extends CommandFixture {
    private static final Receipt UPDATED = poolReceipt("web", Receipt.Action.UPDATE);

    @BeforeEach
    void accept() {
        server.on(APPLY, poolReply(UPDATED));
    }

    @Test
    void aWaitShowsTheRollAndIsNotFooledByTheFormerSteadyState() throws IOException {
        Response rolling = pools(pool("web", "rolling")
                .put("members", 4)
                .put("current", 1)
                .put("why", "Waiting for web-4 to be ready."));
        server.on(
                POOLS,
                Stream.of(
                                Collections.nCopies(
                                        3, pools(pool("web", "steady").put("revision", 1))),
                                Collections.nCopies(12, rolling),
                                List.of(pools(pool("web", "steady"))))
                        .flatMap(List::stream)
                        .toArray(Response[]::new));

        assertThat(run("apply", "-", "--wait", "--json")).isZero();

        assertThat(err.toString())
                .startsWith("Accepted 1 pool: 1 new or changed, 0 unchanged.")
                .containsOnlyOnce(
                        "web: rolling, 3 of 3 available, 1 current, 4 members. Waiting for web-4 to be ready.")
                .containsSubsequence("1 pool queued", "Done in", "1 pool steady.");
        assertThat(json().at("/pools/0/revision").asInt()).isEqualTo(2);
        assertThat(server.calls(LIST)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "braked, Not all went well",
        "paused, Not all went well",
        "destroying, Not all went well",
        "waiting, Timed out after 5s: 1 pool waiting"
    })
    void anyEndButSteadyIsStatusTwoAndSaysWhy(String state, String end) {
        server.on(POOLS, pools(pool("web", state)));

        assertThat(run("apply", "-", "--timeout", "5s")).isEqualTo(2);
        assertThat(out.toString()).containsSubsequence("\n  It is " + state + ".", end);
    }

    @Test
    void onlyAStrictWaitMindsAStoppedMember() {
        server.on(POOLS, pools(pool("web", "steady").put("available", 2)));

        assertThat(run("apply", "-", "--wait")).isZero();
        assertThat(run("apply", "-", "--strict")).isEqualTo(2);
    }

    @Test
    void theFilesMachinesAreWaitedForAndThoseThatJoinAreNot() {
        server.on(APPLY, poolReply(UPDATED, receipt("db", 1), poolReceipt("web-1", Receipt.Action.JOIN)));
        server.on(POOLS, pools(pool("web", "steady")));
        server.on(LIST, page(machine("db", "provisioning")), page(machine("db", "provisioned")));

        assertThat(run("apply", "-", "--wait")).isZero();

        assertThat(out.toString())
                .contains("Accepted 1 machine:", "Pools take in 1 machine: web-1", "1 provisioned, 1 pool steady.");
        assertThat(server.calls(LIST)).extracting(Call::query).containsOnly("limit=1000&name=db");
    }

    @Test
    void anotherPoolIsUnlistedAndMembersAndClaimedMachinesAreNot() throws IOException {
        server.on(POOLS, pools(pool("web", "steady"), pool("ci", "steady"), pool("gone", "destroyed")));
        server.on(
                StubServer.LIVING,
                page(
                        member("web-1", "provisioned"),
                        machine("web-2", "provisioned").put("claimedFrom", "web"),
                        machine("db", "provisioned")));

        assertThat(run("apply", fleetFile(), "--json")).isZero();

        assertThat(json().path("unlisted")).hasToString("[\"db\"]");
        assertThat(json().path("unlistedPools")).hasToString("[\"ci\"]");
        assertThat(err.toString()).contains("Pools that are not in the file, and left alone: ci.");
    }

    @Test
    void aPruneAsksAboutAPoolAndItsVolumesAndWaitsUntilItIsDestroyed() throws IOException {
        input = "y\n";
        answerPlans(
                planOf(with(poolPlan("old", "destroy").put("count", 0).put("removes", 3), fate("tmp", 40, "deleted"))));
        server.on(APPLY, poolReply(poolReceipt("old", Receipt.Action.DESTROY)));
        server.on(POOLS, pools(pool("old", "destroying")), pools(pool("old", "destroyed")));

        assertThat(run("apply", fleetFile(), "--prune", "--wait")).isZero();

        assertThat(err.toString())
                .contains(
                        "old   shop   prune   3 -> 0  not in the file; removes 3",
                        "DELETED  tmp     40 GB  3 members of pool old",
                        "The data on 3 volumes would be lost.",
                        "Destroy 1 pool that the file does not list?");
        assertThat(out.toString()).contains("Pruning 1 pool: old", "1 pool destroyed.");
        assertThat(server.calls(LIST)).isEmpty();
    }

    @Test
    void aPoolThatCameDuringTheQuestionStopsThePrune() throws IOException {
        input = "y\n";
        server.on(
                PLAN,
                new Response(200, planOf(poolPlan("old", "destroy")).toString()),
                new Response(
                        200,
                        planOf(poolPlan("old", "destroy"), poolPlan("new", "destroy"))
                                .toString()));

        assertThat(run("apply", fleetFile(), "--prune")).isEqualTo(1);

        assertThat(err.toString()).contains("has gained pool new");
        assertThat(server.calls(APPLY)).isEmpty();
    }

    @Test
    void aProtectedPoolIsRefusedWithoutAQuestion() throws IOException {
        answerPlans(planOf(poolPlan("old", "refuse").put("refusal", "Pool `old` is protected."))
                .put("applicable", false));

        assertThat(run("apply", fleetFile(), "--prune")).isEqualTo(1);
        assertThat(run("plan", fleetFile(), "--prune")).isEqualTo(1);

        assertThat(err.toString().lines()).containsExactly("muster: Pool `old` is protected.");
        assertThat(out.toString()).contains("refused: Pool `old` is protected.", "Plan: 1 pool refused.");
        assertThat(server.calls(APPLY)).isEmpty();
    }

    @Test
    void aPlanSaysWhatARollComesTo() throws IOException {
        ObjectNode web = with(poolPlan("web", "roll"), fate("tmp", 40, "deleted"))
                .put("outcome", "wait")
                .put("count", 5)
                .put("adds", 2)
                .put("replaces", 3)
                .put("surge", 1)
                .put("surgeFits", false);
        web.putObject("accounts").put("lab", 2);
        web.withArrayProperty("differences")
                .addObject()
                .put("key", "image")
                .put("before", "base")
                .put("after", "next");
        web.withArrayProperty("differences").addObject().put("key", "spread").put("after", true);
        web.putObject("error")
                .put("category", "quota")
                .put("code", "Muster.NoRoom")
                .put("message", "No room.")
                .put("advice", "Raise the quota.");
        ObjectNode plan = planOf(Samples.warned(web, "unresolved", "No network b."), poolPlan("ci", "unlisted"));
        plan.withArrayProperty("machines").add(entry("db", "keep"));
        answerPlans(plan);

        assertThat(run("plan", fleetFile())).isZero();

        assertThat(out.toString()).isEqualTo("""
                NAME  FLEET  ACTION  ACCOUNT  ZONE  SIZE   NOTE
                db    shop   keep    lab      -     small

                POOL  FLEET  ACTION  COUNT   NOTE
                web   shop   roll    3 -> 5  adds 2 (2 in lab); replaces 3; quota; unresolved

                The spec of pool web would change
                  image   base -> next
                  spread  (none) -> true

                FATE     VOLUME  SIZE   OF
                DELETED  tmp     40 GB  3 members of pool web
                The data on 3 volumes would be lost.

                Pool web would replace 3 members, with a surge of 1, which does not fit the quota.

                New members of pool web would wait (quota)
                  Muster found  (Muster.NoRoom) No room.
                  Advice        Raise the quota.

                warning: pool web: unresolved: No network b.

                Pools that are not in the file, and left alone: ci. `muster destroy --pool` removes one.

                Plan: 1 to keep, 1 pool to roll. Nothing was changed.
                """);
    }

    @Test
    void aPoolWhoseMembersWouldFailIsStatusTwo() throws IOException {
        answerPlans(planOf(poolPlan("web", "create").putNull("countBefore").put("outcome", "fail")));

        assertThat(run("plan", fleetFile())).isEqualTo(2);
        assertThat(out.toString()).contains("Plan: 1 pool to create.");
    }
}
