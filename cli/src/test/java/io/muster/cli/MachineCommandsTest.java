package io.muster.cli;

import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.receipt;
import static io.muster.cli.Samples.reply;
import static io.muster.cli.Samples.troubled;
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
import org.junit.jupiter.params.provider.ValueSource;

/** Stop, start, reboot, extend and ready, and how such commands select their machines. */
class MachineCommandsTest extends CommandFixture {
    private static final String WEB = "POST /v1/machines/web/";

    @BeforeEach
    void acceptEverything() {
        for (String verb : List.of("stop", "start", "reboot", "extend", "ready", "retry", "forget")) {
            server.on(WEB + verb, reply(receipt("web", 2)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stop web       | stop   | ''
            start web      | start  | ''
            reboot web     | reboot | ''
            extend web 90m | extend | {"by":"1h30m"}
            ready web      | ready  | {"ready":true}
            ready web --no | ready  | {"ready":false}
            """)
    void aCommandIsOneWrite(String arguments, String verb, String body) throws IOException {
        assertThat(run((arguments + " --json").split(" ", -1))).isZero();

        assertThat(server.calls()).containsExactly(new Call(WEB + verb, null, "Bearer s3cret", "key-1", body));
        assertThat(json().at("/machines/0/revision").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "start", "reboot", "extend 1h", "ready", "retry", "forget --yes"})
    void aSelectorReachesTheVeryMachinesThatLiveAndMatch(String command) {
        server.on(LIST, page(machine("web", "provisioned"), machine("old", "destroyed"), machine("gone", "forgotten")));

        assertThat(run((command + " --fleet shop -l a=b&c").split(" ", -1))).isZero();

        assertThat(server.calls())
                .extracting(Call::query)
                .containsExactly("limit=1000&fleet=shop&label=a%3Db%26c", "uid=uid-web");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stop                  | give either names, or --fleet
            stop web --fleet shop | give either names, or --fleet
            start -l env=none     | no machine matches -l env=none
            reboot ../web         | ../web
            extend web            | must be a duration above zero
            extend web 0s         | must be a duration above zero
            extend 2h             | give either names, or --fleet
            """)
    void anUnclearCommandWritesNothing(String arguments, String cause) {
        server.on(LIST, page());

        assertThat(run(arguments.split(" ", -1))).isEqualTo(1);

        assertThat(err.toString()).contains(cause).hasLineCount(1);
        assertThat(server.calls("POST")).isEmpty();
    }

    @Test
    void oneRefusalDoesNotStopTheOthers() {
        server.on("POST /v1/machines/db/stop", Response.of(Problem.Kind.CONFLICT.problem("Machine `db` is failed.")));

        assertThat(run("stop", "db", "web")).isEqualTo(1);

        assertThat(out.toString()).contains("Stopping 1 machine: web");
        assertThat(err.toString()).contains("Machine `db` is failed.");
    }

    @Test
    void aRebootWhoseAnswersAreLostKeepsItsKeyAndIsNotCalledSafeToRepeat() {
        server.on(WEB + "reboot", new Response(503, "{}"));

        assertThat(run("reboot", "web")).isEqualTo(1);

        assertThat(server.calls()).hasSize(6).extracting(Call::idempotencyKey).containsOnly("key-1");
        assertThat(err.toString()).contains("look before you repeat it");
    }

    @Test
    void aStopIsAwaitedUntilTheMachineIsStopped() {
        server.on(LIST, page(machine("web", "provisioned")), page(after("stopping")), page(after("stopped")));

        assertThat(run("stop", "web", "--wait")).isZero();

        assertThat(server.calls(LIST)).hasSize(3);
        assertThat(out.toString()).contains("1 stopped.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"start", "reboot"})
    void aStartIsAwaitedThroughAHoldUntilTheMachineIsReady(String command) {
        server.on(
                LIST,
                page(machine("web", "provisioned").put("ready", true)),
                page(troubled("web", "starting", "capacity", "No valid host.").put("revision", 2)),
                page(after("provisioned").put("ready", false)),
                page(after("provisioned").put("ready", true)));

        assertThat(run(command, "web", "--wait")).isZero();

        assertThat(server.calls(LIST)).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource({"start, stopped", "stop, provisioned", "reboot, provisioned"})
    void aChangeOfPowerThatTheCloudRefusesIsStatusTwo(String command, String phase) {
        server.on(LIST, page(troubled("web", phase, "invalid", "It is locked.").put("revision", 2)));

        assertThat(run(command, "web", "--wait")).isEqualTo(2);

        assertThat(out.toString()).contains("It is locked.", "Not all went well");
    }

    @ParameterizedTest
    @ValueSource(strings = {"extend web 1h --wait", "ready web --no --wait"})
    void whatSetsNothingGoingIsAwaitedUntilStatusShowsIt(String arguments) {
        server.on(
                LIST,
                page(machine("web", "provisioned")),
                page(after("provisioned").put("ready", false)));

        assertThat(run(arguments.split(" ", -1))).isZero();

        assertThat(server.calls(LIST)).hasSize(2);
    }

    private static ObjectNode after(String phase) {
        return machine("web", phase).put("revision", 2);
    }
}
