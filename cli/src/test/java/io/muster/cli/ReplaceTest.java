package io.muster.cli;

import static io.muster.cli.Samples.entry;
import static io.muster.cli.Samples.plan;
import static io.muster.cli.Samples.stopped;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code apply --replace}. */
class ReplaceTest extends CommandFixture {
    @ParameterizedTest
    @CsvSource({"y, 0, 1", "n, 1, 0", "'', 1, 0"})
    void aReplaceShowsWhatGoesAndHowTheNewOneWouldFareAndAsks(String typed, int status, int applies)
            throws IOException {
        answerPlans(plan(stopped("web", "replace", "missing", "No image `bse`.").put("successor", "fail")));
        server.on(LIST, Samples.page(Samples.machine("web", "provisioned").put("privateAddress", "10.0.0.7")));
        server.on(APPLY, Samples.accepted("web"));
        input = typed;

        assertThat(run("apply", fleetFile(), "--replace", "web", "--force")).isEqualTo(status);
        assertThat(err.toString())
                .containsSubsequence("10.0.0.7", "The new web would fail", "No image `bse`.", "Destroy 1 machine");
        assertThat(server.calls(APPLY))
                .hasSize(applies)
                .allMatch(call -> call.query().equals("replace=web"));
    }

    @Test
    void aNameThatChangesHandsWhileTheQuestionIsOpenIsNotReplaced() throws IOException {
        answerPlans(plan(entry("web", "replace").put("successor", "create")));
        ObjectNode web = Samples.machine("web", "provisioned");
        server.on(LIST, Samples.page(web), Samples.page(web.deepCopy().put("uid", "another")));
        input = "y\n";

        assertThat(run("apply", fleetFile(), "--replace", "web")).isEqualTo(1);
        assertThat(err.toString()).contains("web has become another machine");
        assertThat(server.calls(APPLY)).isEmpty();
    }

    @Test
    void aProtectedMachineIsRefusedWithoutAQuestion() throws IOException {
        answerPlans(plan(entry("web", "refuse").put("refusal", "Machine `web` is protected."))
                .put("applicable", false));

        assertThat(run("apply", fleetFile(), "--replace", "web")).isEqualTo(1);
        assertThat(err.toString()).isEqualToIgnoringNewLines("muster: Machine `web` is protected.");
        assertThat(server.calls()).extracting(Call::route).containsExactly(PLAN);
    }

    @Test
    void aSuccessorThatWouldFailStopsTheWholeApplyEvenWithYes() {
        answerPlans(plan(
                entry("db", "replace").put("successor", "create"),
                stopped("web", "replace", "missing", "No image `bse`.").put("successor", "fail")));
        server.on(APPLY, Samples.accepted("db", "web"));

        assertThat(run("apply", "-", "--replace", "db", "web", "--yes")).isEqualTo(1);
        assertThat(err.toString()).contains("No image `bse`.", "because web would be destroyed", "--force");
        assertThat(server.calls(APPLY)).isEmpty();

        assertThat(run("apply", "-", "--replace", "db", "web", "--yes", "--force"))
                .isZero();
        assertThat(server.calls(APPLY)).extracting(Call::query).containsExactly("replace=db&replace=web");
    }

    @Test
    void aMachineThatStatusDoesNotShowYetIsStillAskedAbout() throws IOException {
        answerPlans(plan(entry("web", "replace").put("successor", "create")));
        server.on(LIST, Samples.page());

        assertThat(run("apply", fleetFile(), "--replace", "web")).isEqualTo(1);

        assertThat(err.toString()).contains("Destroy 1 machine");
        assertThat(server.calls(APPLY)).isEmpty();
    }
}
