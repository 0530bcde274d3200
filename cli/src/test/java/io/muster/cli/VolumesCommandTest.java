package io.muster.cli;

import static io.muster.cli.Samples.accepted;
import static io.muster.cli.Samples.list;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.troubled;
import static io.muster.cli.Samples.volume;
import static io.muster.cli.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Problem;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumesCommandTest extends CommandFixture {
    private static final String VOLUMES = "GET /v1/volumes";
    private static final String DESTROY = "DELETE /v1/volumes/db/data";

    private final ObjectNode data = volume("db", "data", "detached");

    @BeforeEach
    void keepOneVolume() {
        server.on(VOLUMES, list("volumes", List.of(data)));
        server.on(DESTROY, accepted("db"));
    }

    @Test
    void volumesAreListedByTheNameThatDestroyTakes() {
        assertThat(run("volumes", "--fleet", "shop", "--account", "lab", "--machine", "db"))
                .isZero();

        assertThat(out.toString()).isEqualTo("""
                VOLUME   FLEET  ACCOUNT  STATE     SIZE    TYPE  ZONE  ID
                db/data  shop   lab      detached  500 GB  ssd   az1   vol-1
                """);
        assertThat(server.calls()).extracting(Call::query).containsExactly("limit=1000&account=lab&fleet=shop&name=db");
    }

    @Test
    void jsonHasThemAsTheServerSentThem() throws IOException {
        assertThat(run("volumes", "--json")).isZero();
        assertThat(json().path("volumes")).containsExactly(data);
    }

    @Test
    void aYesDestroysItAndTheWaitLastsUntilItIsGone() throws IOException {
        input = "y\n";
        server.on(
                LIST,
                page(with(machine("db", "destroyed"), volume("db", "data", "destroying"))),
                page(machine("db", "destroyed")));

        assertThat(run("volumes", "destroy", "db/data", "--wait", "--json")).isZero();

        assertThat(err.toString()).contains("500 GB", "Destroy 1 volume, and all data there?", "1 volume destroyed.");
        assertThat(server.calls(DESTROY)).hasSize(1);
        assertThat(server.calls(LIST)).hasSize(2);
        assertThat(json().path("volumes")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            destroy db/data                    | there was no answer
            destroy db/data db/dta --yes       | no kept volume `db/dta`
            destroy db --yes                   | is not MACHINE/NAME
            destroy db/.. --yes                | is not MACHINE/NAME
            --fleet shop destroy db/data --yes | options go after `destroy`
            """)
    void anUnclearOrUnconfirmedDestroyDeletesNothing(String arguments, String cause) {
        assertThat(run(("volumes " + arguments).split(" ", -1))).isEqualTo(1);

        assertThat(err.toString()).contains(cause);
        assertThat(server.calls("DELETE")).isEmpty();
    }

    @Test
    void anotherVolumeThatTookTheNameDuringTheQuestionIsKept() {
        input = "y\n";
        server.on(VOLUMES, list("volumes", List.of(data)), list("volumes", List.of(data.put("id", "vol-2"))));

        assertThat(run("volumes", "destroy", "db/data")).isEqualTo(1);

        assertThat(err.toString()).contains("have changed since they were shown");
        assertThat(server.calls(DESTROY)).isEmpty();
    }

    @Test
    void aRefusalIsPassedOnAndNotWaitedFor() {
        server.on(DESTROY, Response.of(Problem.Kind.CONFLICT.problem("Machine `db` uses volume `data`.")));

        assertThat(run("volumes", "destroy", "db/data", "--yes", "--wait")).isEqualTo(1);
        assertThat(err.toString().lines()).containsExactly("muster: Machine `db` uses volume `data`.");
    }

    @Test
    void aDeleteThatOutlastsTheTimeoutSaysWhy() {
        data.put("state", "destroying")
                .set(
                        "error",
                        troubled("db", "failed", "conflict", "It has snapshots.")
                                .get("error"));
        server.on(LIST, page(with(machine("db", "destroyed"), data)));

        assertThat(run("volumes", "destroy", "db/data", "--yes", "--timeout", "2s"))
                .isEqualTo(2);
        assertThat(out.toString()).contains("It has snapshots.", "Timed out after 2s: 1 volume left");
    }
}
