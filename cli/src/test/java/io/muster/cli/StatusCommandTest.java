package io.muster.cli;

import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.overQuota;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.pageBefore;
import static io.muster.cli.Samples.troubled;
import static io.muster.cli.Samples.warned;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.ProblemException;
import java.io.IOException;
import java.io.PrintWriter;
import org.junit.jupiter.api.Test;

class StatusCommandTest extends CommandFixture {
    private static final String HOSTILE = "né\u001b[2J\u009b31m\u0007\r\nforged\u202e";

    @Test
    void theTableIsFollowedByTroublesAndWarnings() {
        server.on(
                LIST,
                page(
                        warned(machine("web-1", "provisioned"), "image-gone", "Image 7 is deleted.")
                                .put("privateAddress", "10.0.0.5"),
                        overQuota("web-10"),
                        overQuota("web-2"),
                        machine("old", "destroyed")));

        assertThat(run("status")).isZero();
        assertThat(out.toString()).isEqualToNormalizingNewlines("""
                NAME    FLEET  ACCOUNT  PHASE        FOR    ZONE  SIZE   ADDRESS   NOTE
                web-1   shop   lab      provisioned  1m30s  az1   small  10.0.0.5  image-gone
                web-2   shop   lab      suspended    1m30s  az1   small  -         quota
                web-10  shop   lab      suspended    1m30s  az1   small  -         quota

                web-2, web-10: suspended (quota) in account lab
                  The cloud said  (403) Quota exceeded for cores: Requested 1, but already used 20 of 20 cores
                  Next            Muster checks within 15s whether it can go on
                  Advice          Ask the operator.

                warning: web-1: image-gone: Image 7 is deleted.

                Not shown: 1 destroyed machine.
                """);
    }

    @Test
    void troublesThatDifferOnlyInNameOrIdAreFoldedUnlessTheIdIsWhatIsMissing() {
        server.on(
                LIST,
                page(
                        troubled("web-1", "retrying", "transient", "web-1 (i-0123456789abcdef0) timed out"),
                        troubled("web-2", "retrying", "transient", "web-2 (i-0fedcba9876543210) timed out"),
                        troubled("db-1", "failed", "missing", "No image ami-0123456789abcdef0"),
                        troubled("db-2", "failed", "missing", "No image ami-0fedcba9876543210")));

        assertThat(run("status")).isZero();
        assertThat(out.toString()).contains("web-1, web-2: retrying", "\ndb-1: failed", "\ndb-2: failed");
    }

    @Test
    void mustersOwnFindingIsNotPutIntoTheCloudsMouth() {
        ObjectNode machine = troubled("web", "failed", "missing", "No image has the name `bsae`");
        machine.withObjectProperty("error").put("code", "Muster.NotFound").putNull("status");
        server.on(LIST, page(machine));

        assertThat(run("status")).isZero();
        assertThat(out.toString())
                .contains("Muster found  (Muster.NotFound) No image")
                .doesNotContain("cloud said");
    }

    @Test
    void aLabelThatTheLocaleGarbledIsRefusedInsteadOfMatchingNothing() {
        assertThat(run("status", "-l", "team=caf\uFFFD\uFFFD")).isEqualTo(1);
        assertThat(err.toString()).contains("LC_ALL=C.UTF-8").hasLineCount(1);
        assertThat(server.calls()).isEmpty();
    }

    @Test
    void jsonHasEveryPageAndWhatThisReleaseDoesNotKnow() throws IOException {
        ObjectNode newer = machine("b", "hibernating").put("cost", 3);
        server.on(LIST, pageBefore("a", machine("a", "destroyed")), page(newer));

        assertThat(run("status", "--json", "--fleet", "shop", "-l", "team=a&b c"))
                .isZero();
        assertThat(json().get("machines")).containsExactly(machine("a", "destroyed"), newer);
        assertThat(server.calls())
                .extracting(Call::query)
                .containsExactly(
                        "limit=1000&fleet=shop&label=team%3Da%26b+c",
                        "limit=1000&fleet=shop&label=team%3Da%26b+c&cursor=a");
    }

    @Test
    void aNamedMachineIsShownEvenIfDestroyedOrNotYetListed() {
        server.on(LIST, page(machine("old", "destroyed")));
        server.on(LIST + "/new", new Response(200, machine("new", "pending").toString()));

        assertThat(run("status", "old", "new")).isZero();
        assertThat(out.toString()).contains("destroyed", "pending").hasLineCount(3);
    }

    @Test
    void anUnknownNameIsAnError() {
        server.on(LIST, page(machine("web", "provisioned")));
        server.on(LIST + "/wbe", Response.of(ProblemException.noMachine("wbe").problem()));

        assertThat(run("status", "web", "wbe", "--json")).isEqualTo(1);
        assertThat(run("history", "../q/metrics")).isEqualTo(1);
        assertThat(err.toString().lines())
                .containsExactly(
                        "muster: There is no machine named `wbe`.",
                        "muster: There is no machine named `../q/metrics`.");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void otherPeoplesTextCannotDriveTheTerminal() {
        server.on(
                LIST,
                page(warned(troubled("web", "failed", "invalid", HOSTILE), HOSTILE, HOSTILE)
                        .put("zone", HOSTILE)));

        assertThat(run("status")).isZero();
        assertThat(run("status", HOSTILE)).isEqualTo(1);
        assertThat(run("status", "--" + HOSTILE)).isEqualTo(1);
        assertThat(out.toString() + err)
                .contains("né [2J 31m forged")
                .doesNotContain("\u001b", "\u009b", "\u0007", "\r", "\u202e", "\nforged");
    }

    @Test
    void jsonKeepsSuchTextWholeButEscaped() throws IOException {
        server.on(LIST, page(troubled("web", "failed", "invalid", HOSTILE)));

        assertThat(run("status", "--json")).isZero();
        assertThat(out.toString().strip()).matches("[ -~]+");
        assertThat(json().at("/machines/0/error/message").asText()).isEqualTo(HOSTILE);
    }

    @Test
    void watchShowsWhatChangesThroughAnOutageUntilItsReaderGoes() {
        standardOutput = new PrintWriter(out, true) {
            @Override
            public boolean checkError() {
                return server.calls().size() >= 6;
            }
        };
        Response before = page(machine("db", "provisioned"), machine("web", "pending"));
        Response after =
                page(machine("db", "provisioned"), machine("web", "failed").put("version", 8));
        server.on(LIST, before, before, new Response(503, "{}"), after);

        assertThat(run("status", "--watch")).isZero();
        assertThat(out.toString())
                .containsOnlyOnce("provisioned")
                .containsOnlyOnce("pending")
                .containsOnlyOnce("failed");
        assertThat(err.toString()).contains("Still waiting", "The server is back");
    }

    @Test
    void readinessExpiryHostnameAddressesAndVolumesHaveColumnsIfAnyMachineHasThem() {
        ObjectNode db = Samples.with(machine("db", "provisioned"), Samples.volume("db", "data", "attached"))
                .put("ready", false)
                .put("expiresAt", "2026-12-25T12:30:00Z")
                .put("hostname", "db.internal")
                .put("privateAddress", "10.0.0.7");
        db.putArray("addresses").add("10.0.0.7").add("10.0.1.7").add("fd00::7").add("fd00::8");
        server.on(
                LIST,
                page(
                        db,
                        machine("web", "stopped"),
                        Samples.with(machine("old", "forgotten"), Samples.volume("old", "data", "detached"))));

        assertThat(run("status")).isZero();
        assertThat(out.toString()).isEqualTo("""
                NAME  FLEET  ACCOUNT  PHASE        READY  FOR    EXPIRES   ZONE  SIZE   ADDRESS                       HOSTNAME     VOLUMES  NOTE
                db    shop   lab      provisioned  no     1m30s  in 2h30m  az1   small  10.0.0.7,10.0.1.7,fd00::7,+1  db.internal  data
                web   shop   lab      stopped      -      1m30s  -         az1   small  -                             -            -

                Not shown: 1 forgotten machine, with 1 kept volume that `muster volumes` lists.
                """);
    }
}
