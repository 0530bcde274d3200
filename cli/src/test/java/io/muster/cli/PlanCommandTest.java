package io.muster.cli;

import static io.muster.cli.Samples.entry;
import static io.muster.cli.Samples.plan;
import static io.muster.cli.Samples.stopped;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import io.muster.core.files.BadInputException;
import io.muster.core.json.Json;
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

    @Test
    void aPlanShowsAdoptionsPrunesOldAndNewValuesAndVolumes() {
        ObjectNode db = Samples.with(entry("db", "update"), Samples.fate("data", 600, "grown"));
        db.putArray("changes").add("labels").add("volumes");
        db.set("differences", Json.read("""
                [{"key": "labels", "before": {"team": "web", "env": "prod"}, "after": {"team": "data", "env": "prod"}},
                 {"key": "volumes", "before": [{"name": "data", "sizeGb": 500}], "after": [{"name": "data", "sizeGb": 600}]}]
                """, JsonNode.class));
        ObjectNode plan =
                plan(db, entry("legacy", "adopt"), entry("demo", "create").put("expiresAt", "2026-12-25T18:00:00Z"));
        Samples.pruned(plan, "old")
                .putArray("volumes")
                .add(Samples.fate("files", 20, "kept"))
                .add(Samples.fate(null, 100, "deleted"));
        answerPlans(plan);

        assertThat(run("plan", "-", "--prune")).isZero();
        assertThat(out.toString()).isEqualTo("""
                NAME    FLEET  ACTION  ACCOUNT  ZONE  SIZE   NOTE
                db      shop   update  lab      -     small  changes labels, volumes
                legacy  shop   adopt   lab      -     small
                demo    shop   create  lab      -     small
                old     shop   prune   lab      -     -      not in the file; now provisioned

                The spec of db would change
                  labels.team  web -> data
                  volumes      [{name: data, sizeGb: 500}] -> [{name: data, sizeGb: 600}]

                FATE     VOLUME     SIZE    OF
                DELETED  (unnamed)  100 GB  old
                grown    data       600 GB  db
                kept     files      20 GB   old
                The data on 1 volume would be lost.

                demo would expire at 2026-12-25T18:00:00Z.

                Plan: 1 to create, 1 to adopt, 1 to update, 1 to prune. Nothing was changed.
                """);
        assertThat(server.calls()).extracting(Call::query).containsExactly("prune=true");
    }

    @Test
    void aChangedSecretIsNamedAndAnAbsentValueIsNone() {
        ObjectNode web = entry("web", "outdated");
        web.set("differences", Json.read("""
                [{"key": "userData", "before": "(secret)", "after": "(secret)"}, {"key": "ttl", "before": null, "after": "8h"}]
                """, JsonNode.class));
        answerPlans(plan(web));

        assertThat(run("plan", "-")).isZero();
        assertThat(out.toString()).contains("userData  changed (secret)", "ttl       (none) -> 8h");
    }

    @Test
    void aLongFileDoesNotPushAPruneOrADeletedVolumeOutOfSight() {
        ObjectNode plan = plan(IntStream.rangeClosed(1, 200)
                .mapToObj(n -> Samples.with(
                        entry("web-" + n, "create").put("zone", "az" + n), Samples.fate("data", n, "created")))
                .toArray(ObjectNode[]::new));
        Samples.with(Samples.pruned(plan, "zebra"), Samples.fate("scratch", 9, "deleted"));
        answerPlans(plan);

        assertThat(run("plan", "-", "--prune")).isZero();
        assertThat(out.toString())
                .containsPattern("zebra +shop +prune")
                .containsPattern("DELETED +scratch +9 GB +zebra");
    }
}
