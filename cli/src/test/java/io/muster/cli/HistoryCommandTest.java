package io.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Response;
import org.junit.jupiter.api.Test;

class HistoryCommandTest extends CommandFixture {
    @Test
    void itJoinsItsPagesAndMarksANewMachine() {
        String event = """
                {"events": [{"at": "2026-12-25T09:00:00.123Z", "uid": "%s", "type": "%s", "phase": "pending",
                             "actor": %s, "summary": "%s"}], "next": %s}""";
        server.on(
                LIST + "/web/history",
                new Response(200, event.formatted("one", "MachineDestroyed", null, "Destroyed\\u001b[2J", "\"4\"")),
                new Response(200, event.formatted("two", "ProvisionRequested", "\"night\"", "Requested again", null)));

        assertThat(run("history", "web")).isZero();
        assertThat(out.toString()).isEqualToNormalizingNewlines("""
                TIME                  PHASE      EVENT
                2026-12-25T09:00:00Z  destroyed  Destroyed [2J
                                                 -- another machine of this name, uid two
                2026-12-25T09:00:00Z  pending    Requested again, by night
                """);
    }
}
