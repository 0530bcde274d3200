package io.muster.cli;

import static io.muster.cli.Samples.entry;
import static io.muster.cli.Samples.plan;
import static io.muster.cli.Samples.stopped;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import io.muster.core.files.BadInputException;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlanCommandTest extends CommandFixture {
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
        answerPlans(plan);

        assertThat(run("plan", "-")).isZero();
        assertThat(out.toString()).isEqualTo("""
                NAME    FLEET  ACTION  ACCOUNT  ZONE  SIZE   NOTE
                web-1   shop   keep    lab      -     small
                web-2   shop   keep    lab      -     small  image-gone
                node03  shop   skip    lab      -     small  conflict
                node06  shop   skip    lab      -     small  conflict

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
        answerPlans(plan(IntStream.rangeClosed(1, 10_000)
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
        answerPlans(failing);
        assertThat(run("plan", "-", "--json")).isEqualTo(2);
        assertThat(json()).isEqualTo(failing);

        answerPlans(
                plan(entry("web", "refuse").put("refusal", "It is protected.")).put("applicable", false));
        assertThat(run("plan", "-")).isEqualTo(1);
        assertThat(out.toString()).contains("refused: It is protected.", "would refuse the whole file");
    }

    @Test
    void aMistakeNamesItsFileAndLine() throws IOException {
        server.on(PLAN, Response.of(Problem.of(new BadInputException(3, "`count` must be a number"))));
        String file = fleetFile();

        assertThat(run("plan", file)).isEqualTo(1);
        assertThat(err.toString()).isEqualToIgnoringNewLines(file + ":3: `count` must be a number");
    }

    @Test
    void theFileMayFollowTheNamesToReplace() throws IOException {
        answerPlans(plan());

        assertThat(run("plan", "--replace", "a", "b", fleetFile(), "--replace=c"))
                .isZero();
        assertThat(server.calls().get(0).query()).isEqualTo("replace=a&replace=b&replace=c");
    }
}
