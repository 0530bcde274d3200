package io.muster.cli;

import static io.muster.cli.Samples.machine;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import io.muster.core.api.Unmanaged;
import io.muster.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BackupCommandsTest extends CommandFixture {
    private static final String UNMANAGED = "GET /v1/accounts/lab/unmanaged";

    @Test
    void aBadAnswerLeavesTheFormerBackupAsItWas() throws IOException {
        Path file = Files.writeString(folder.resolve("monday"), "the former");
        server.on(
                "GET /v1/backup",
                new Response(200, "<html>"),
                Response.of(Problem.Kind.FORBIDDEN.problem("It may only read.")));

        assertThat(run("backup", file.toString())).isEqualTo(1);
        assertThat(run("backup", file.toString())).isEqualTo(1);

        assertThat(err.toString()).contains("nothing was written", "It may only read.");
        assertThat(file).hasContent("the former");
        assertThat(folder.toFile().list()).containsExactly("monday");
    }

    @Test
    void aFileThatIsNoBackupIsRefusedBeforeTheHomeIsTouched() throws IOException {
        assertThat(run("restore", fleetFile())).isEqualTo(1);
        assertThat(run("restore")).isEqualTo(1);

        assertThat(err.toString()).contains("is not a backup of Muster", "give one of FILE, --report and --adopt");
        assertThat(folder.toFile().list()).containsExactly("shop.yaml");
    }

    @Test
    void theReportSuggestsOnlyAdoptionsThatAreBeyondDoubt() throws IOException {
        answerWithDifferences();

        assertThat(run("restore", "--report", "--json")).isZero();

        assertThat(json().path("adoptions").findValuesAsText("command"))
                .containsExactly("muster retry replaced --adopt 'i 2'", "muster retry waits --adopt i-1");
        assertThat(json().path("strays").findValuesAsText("instanceId")).containsExactly("i-3", "i-4", "i-5");
        assertThat(json().path("gone").findValuesAsText("machine")).containsExactly("replaced");
        assertThat(json().path("unmarked").findValuesAsText("machine")).containsExactly("forgotten");
        assertThat(json().path("deletes").findValuesAsText("machine")).containsExactly("doomed");
        assertThat(json().path("toCreate").toString()).isEqualTo("[\"new\"]");
        assertThat(server.calls("POST")).isEmpty();
    }

    @Test
    void oneRefusedAdoptionDoesNotStopTheOthers() {
        answerWithDifferences();
        server.on("POST /v1/machines/replaced/retry", Response.of(Problem.Kind.CONFLICT.problem("Not yet.")));
        server.on("POST /v1/machines/waits/retry", Samples.accepted("waits"));

        assertThat(run("restore", "--adopt")).isEqualTo(1);

        assertThat(server.calls("POST /v1/machines/waits"))
                .singleElement()
                .matches(call -> call.query().contains("adopt=i-1"));
        assertThat(err.toString()).contains("Not yet.");
    }

    @Test
    void anAccountThatCannotBeListedIsNotCalledTheSame() {
        answerWithDifferences();
        server.on(UNMANAGED, Response.of(Problem.Kind.NOT_FOUND.problem("There is no such account.")));

        assertThat(run("restore", "--report")).isEqualTo(2);

        assertThat(out.toString())
                .contains("account lab could not be compared")
                .doesNotContain("Nothing differs", "Gone");
    }

    private void answerWithDifferences() {
        server.on("GET /v1/accounts", Samples.list("accounts", List.of()));
        server.on(
                LIST,
                Samples.page(
                        machine("waits", "suspended").putNull("instanceId"),
                        machine("twice", "suspended").putNull("instanceId"),
                        machine("new", "pending").putNull("instanceId"),
                        machine("replaced", "failed").put("instanceId", "i-gone"),
                        machine("forgotten", "provisioned").put("instanceId", "i-6"),
                        machine("doomed", "destroying").put("instanceId", "i-8"),
                        machine("fine", "provisioned").put("instanceId", "i-7")));
        List<Unmanaged> instances = List.of(
                stray("i-1", "waits"),
                stray("i 2", "replaced"),
                stray("i-3", "twice"),
                stray("i-4", "twice"),
                stray("i-5", "fine"),
                new Unmanaged("i-6", "new", "ACTIVE", false));
        server.on(
                UNMANAGED, new Response(200, Json.write(new Unmanaged.Page("lab", instances, List.of("i-7", "i-8")))));
    }

    private static Unmanaged stray(String id, String name) {
        return new Unmanaged(id, name, "ACTIVE", true);
    }
}
