package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DestroyCommandTest extends CommandFixture {
    private static final String DESTROY = "DELETE /v1/machines";

    @BeforeEach
    void runOneMachine() {
        server.on(LIST, page(machine("web", "provisioned")));
        server.on(DESTROY, accepted("web"));
        server.on(DESTROY + "/web", accepted("web"));
    }

    @Test
    void aYesDestroysTheVeryMachineThatWasShown() throws IOException {
        input = "Yes\n";

        assertThat(run("destroy", "web", "--json")).isZero();
        assertThat(err.toString()).contains("provisioned", "Destroy 1 machine?");
        assertThat(server.calls(DESTROY)).extracting(Call::query).containsExactly("uid=uid-web");
        assertThat(json().get("accepted").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "n\n", "yesterday\n", "no\nyes\n"})
    void anyOtherAnswerDestroysNothing(String answer) {
        input = answer;

        assertThat(run("destroy", "web")).isEqualTo(1);
        assertThat(run("destroy", "--fleet", "shop")).isEqualTo(1);
        assertThat(destroys()).isEmpty();
    }

    @Test
    void noAnswerPointsToTheOption() {
        assertThat(run("destroy", "--fleet", "shop")).isEqualTo(1);
        assertThat(err.toString()).contains("nothing was destroyed", "--yes");
        assertThat(destroys()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy --yes", "destroy web --fleet shop --yes", "destroy web wbe --yes"})
    void anUnclearTargetDestroysNothing(String arguments) {
        assertThat(run(arguments.split(" ", -1))).isEqualTo(1);
        assertThat(destroys()).isEmpty();
    }

    @Test
    void aFleetThatGrewDuringTheQuestionIsKept() {
        input = "y\n";
        server.on(DESTROY, accepted("web"), accepted("db", "web"));

        assertThat(run("destroy", "--fleet", "shop")).isEqualTo(1);
        assertThat(err.toString()).contains("has gained db");
        assertThat(destroys()).isEmpty();
    }

    @Test
    void theQuestionCountsMachinesThatStatusDoesNotShowYet() {
        server.on(DESTROY, accepted("db", "web"));

        assertThat(run("destroy", "--fleet", "shop")).isEqualTo(1);

        assertThat(err.toString()).contains("and 1 more: db", "Destroy 2 machines?");
    }

    @Test
    void aProtectedMachineIsRefusedWithoutAQuestion() {
        server.on(LIST, page(machine("web", "provisioned").put("protect", true)));
        server.on(DESTROY, Response.of(Problem.Kind.CONFLICT.problem("Machine `web` is protected.")));

        assertThat(run("destroy", "web")).isEqualTo(1);
        assertThat(run("destroy", "--fleet", "shop")).isEqualTo(1);

        assertThat(err.toString().lines()).hasSize(2).allMatch(line -> line.contains("`web` is protected"));
        assertThat(destroys()).isEmpty();
    }

    @Test
    void aRefusalIsPassedOn() {
        server.on(DESTROY, Response.of(Problem.Kind.CONFLICT.problem("Machine `web` is protected.")));

        assertThat(run("destroy", "--fleet", "shop", "--yes", "--wait")).isEqualTo(1);
        assertThat(err.toString().lines()).containsExactly("muster: Machine `web` is protected.");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void theWaitEndsWhenTheMachineIsDestroyed() {
        server.on(LIST, page(machine("web", "destroying")), page(machine("web", "destroyed")));

        assertThat(run("destroy", "--fleet", "shop", "--yes", "--wait")).isZero();
        assertThat(server.calls(DESTROY)).extracting(Call::query).containsExactly("fleet=shop");
        assertThat(out.toString()).contains("1 destroying", "1 destroyed.");
    }

    @Test
    void aSuccessorEndsTheWaitButAPredecessorDoesNot() {
        server.on(
                LIST,
                page(machine("web", "destroying").put("uid", "former")),
                page(machine("web", "pending").put("uid", "later")));

        assertThat(run("destroy", "--fleet", "shop", "--yes", "--wait")).isZero();
        assertThat(server.calls(LIST)).hasSize(2);
    }

    @Test
    void aDestroyThatOutlastsTheTimeoutIsStatusTwo() {
        server.on(LIST, page(machine("web", "destroying")));

        assertThat(run("destroy", "web", "--yes", "--wait", "--timeout", "3s")).isEqualTo(2);
    }

    @Test
    void theQuestionSaysWhichVolumesAreDeletedAndWhichAreKept() {
        server.on(LIST, page(Samples.with(machine("web", "provisioned"), Samples.volume("web", "data", "attached"))));
        server.on("GET /v1/specs", new Response(200, """
                {"specs": [{"fleet": "shop", "entry": {"name": "web",
                  "volumes": [{"sizeGb": 40}, {"name": "data", "sizeGb": 500, "keep": true}]}}]}
                """));

        assertThat(run("destroy", "web")).isEqualTo(1);

        assertThat(err.toString())
                .contains(
                        "DELETED  (unnamed)  40 GB",
                        "kept     data       500 GB",
                        "The data on 1 volume would be lost.");
    }

    @Test
    void aLabelDestroysTheMatchesThatAreNotProtected() {
        input = "y\n";
        server.on(
                LIST,
                page(
                        machine("web", "provisioned"),
                        machine("db", "provisioned").put("protect", true),
                        machine("old", "destroyed")));

        assertThat(run("destroy", "--fleet", "shop", "-l", "env=test")).isEqualTo(1);

        assertThat(err.toString()).contains("Destroy 1 machine?", "`db` is protected");
        assertThat(destroys())
                .extracting(call -> call.route() + "?" + call.query())
                .containsExactly(DESTROY + "/web?uid=uid-web");
    }

    private List<Call> destroys() {
        return server.calls(DESTROY).stream()
                .filter(call -> !String.valueOf(call.query()).endsWith("&dryRun=true"))
                .toList();
    }
}
