package io.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import io.muster.core.text.BadInputException;
import io.muster.core.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanCommandTest extends CommandFixture {
    private static final String PLAN = "POST /v1/plans";

    @Test
    void aPlanSaysWhatHappensToEachMachineAndWhy() {
        ObjectNode plan = plan(
                entry("web-1", "keep"),
                Samples.warned(entry("web-2", "keep"), "image-gone", "Image 7 no longer exists."),
                stopped("node03", "skip", "conflict", "Node node03 is in state Deployed."),
                stopped("node06", "skip", "conflict", "Node node06 is in state Releasing failed."));
        plan.withArrayProperty("shortfalls")
                .addObject()
                .put("account", "lab")
                .put("resource", "cores")
                .put("needed", 12)
                .put("free", 4);
        plan.withArrayProperty("unlisted").addObject().put("name", "old-1");
        answer(plan);

        assertThat(run("plan", "-")).isZero();
        assertThat(out.toString()).isEqualTo("""
                NAME    ACTION  ACCOUNT  ZONE  SIZE   NOTE
                web-1   keep    lab      -     small
                web-2   keep    lab      -     small  image-gone
                node03  skip    lab      -     small  conflict
                node06  skip    lab      -     small  conflict

                node03, node06 would be skipped (conflict) in account lab
                  node03  Node node03 is in state Deployed.
                  node06  Node node06 is in state Releasing failed.
                  Advice  Mend it.

                Over quota in account lab: cores has room for 4, and the new machines need 12.

                warning: web-2: image-gone: Image 7 no longer exists.

                Not in the file, and left alone: old-1. `muster destroy` removes machines.

                Plan: 2 to keep, 2 to skip. Nothing was changed.
                """);
        assertThat(server.calls()).extracting(Call::route).containsExactly(PLAN);
    }

    @Test
    void tenThousandMachinesTakeAFewLines() {
        answer(plan(IntStream.rangeClosed(1, 10_000)
                .mapToObj(
                        n -> n <= 100 ? entry("web-" + n, "create") : stopped("web-" + n, "wait", "quota", "No room."))
                .toArray(ObjectNode[]::new)));

        assertThat(run("plan", "-")).isZero();
        assertThat(out.toString())
                .contains("web-101 and 9899 more", "100 to create, 9900 to wait")
                .hasLineCount(9);
    }

    @Test
    void theExitStatusIsThatWhichApplyWouldHave() throws IOException {
        ObjectNode failing =
                plan(stopped("web", "replace", "missing", "No image.").put("successor", "fail"));
        answer(failing);
        assertThat(run("plan", "-", "--json")).isEqualTo(2);
        assertThat(json()).isEqualTo(failing);

        answer(plan(entry("web", "refuse").put("refusal", "It is protected.")).put("applicable", false));
        assertThat(run("plan", "-")).isEqualTo(1);
        assertThat(out.toString()).contains("refused: It is protected.", "would refuse the whole file");
    }

    @Test
    void aMistakeNamesItsFileAndLine() throws IOException {
        server.on(PLAN, Response.of(Problem.of(new BadInputException(3, "`count` must be a number"))));
        String file = file();

        assertThat(run("plan", file)).isEqualTo(1);
        assertThat(err.toString()).isEqualToIgnoringNewLines(file + ":3: `count` must be a number");
    }

    @Test
    void theFileMayFollowTheNamesToReplace() throws IOException {
        answer(plan());

        assertThat(run("plan", "--replace", "a", "b", file(), "--replace=c")).isZero();
        assertThat(server.calls().get(0).query()).isEqualTo("replace=a&replace=b&replace=c");
    }

    @ParameterizedTest
    @CsvSource({"y, 0, 1", "n, 1, 0", "'', 1, 0"})
    void aReplaceShowsWhatGoesAndHowTheNewOneWouldFareAndAsks(String typed, int status, int applies)
            throws IOException {
        answer(plan(stopped("web", "replace", "missing", "No image `bse`.").put("successor", "fail")));
        server.on(LIST, Samples.page(Samples.machine("web", "provisioned").put("privateAddress", "10.0.0.7")));
        server.on(APPLY, Samples.accepted("web"));
        input = typed;

        assertThat(run("apply", file(), "--replace", "web")).isEqualTo(status);
        assertThat(err.toString())
                .containsSubsequence("10.0.0.7", "The new web would fail", "No image `bse`.", "Destroy 1 machine");
        assertThat(server.calls(APPLY))
                .hasSize(applies)
                .allMatch(call -> call.query().equals("replace=web"));
    }

    @Test
    void aNameThatChangesHandsWhileTheQuestionIsOpenIsNotReplaced() throws IOException {
        answer(plan(entry("web", "replace").put("successor", "create")));
        ObjectNode web = Samples.machine("web", "provisioned");
        server.on(LIST, Samples.page(web), Samples.page(web.deepCopy().put("uid", "another")));
        input = "y\n";

        assertThat(run("apply", file(), "--replace", "web")).isEqualTo(1);
        assertThat(err.toString()).contains("web has become another machine");
        assertThat(server.calls(APPLY)).isEmpty();
    }

    @Test
    void aProtectedMachineIsRefusedWithoutAQuestion() throws IOException {
        answer(plan(entry("web", "refuse").put("refusal", "Machine `web` is protected."))
                .put("applicable", false));

        assertThat(run("apply", file(), "--replace", "web")).isEqualTo(1);
        assertThat(err.toString()).isEqualToIgnoringNewLines("muster: Machine `web` is protected.");
        assertThat(server.calls()).extracting(Call::route).containsExactly(PLAN);
    }

    @Test
    void withYesAReplaceIsOneCall() {
        server.on(APPLY, Samples.accepted("web"));

        assertThat(run("apply", "-", "--replace", "web", "--yes")).isZero();
        assertThat(server.calls()).extracting(Call::route, Call::query).containsExactly(tuple(APPLY, "replace=web"));
    }

    private String file() throws IOException {
        return Files.writeString(folder.resolve("shop.yaml"), "machines: []").toString();
    }

    private void answer(ObjectNode plan) {
        server.on(PLAN, new Response(200, plan.toString()));
    }

    private static ObjectNode plan(ObjectNode... machines) {
        ObjectNode plan = Json.read("{\"applicable\": true, \"shortfalls\": [], \"unlisted\": []}", ObjectNode.class);
        plan.putArray("machines").addAll(List.of(machines));
        return plan;
    }

    private static ObjectNode entry(String name, String action) {
        return Json.read(
                        "{\"account\": \"lab\", \"size\": \"small\", \"changes\": [], \"warnings\": []}",
                        ObjectNode.class)
                .put("name", name)
                .put("action", action);
    }

    private static ObjectNode stopped(String name, String action, String category, String message) {
        ObjectNode entry = entry(name, action);
        entry.putObject("error")
                .put("category", category)
                .put("message", message)
                .put("advice", "Mend it.");
        return entry;
    }
}
