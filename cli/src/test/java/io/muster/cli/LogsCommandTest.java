package io.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.cli.StubServer.Response;
import io.muster.core.api.ConsoleOutput;
import io.muster.core.json.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class LogsCommandTest extends CommandFixture {
    private static final String LOGS = "GET /v1/machines/web/logs";
    private static final String BOOT =
            "\u001b[2J\u001b[0;32m[  OK  ]\u001b[0m Started\r\r\n\u001b]0;title\u0007login:\u001b]52;c;aGk=\u001b\\"
                    + "\r\u001bPq\u001b\\grüß\u009b2J\b\u202eend\u001b";

    @Test
    void theConsoleStaysTextThatNoTerminalObeys() {
        answer(BOOT);

        assertThat(run("logs", "web")).isZero();
        assertThat(out.toString().lines()).containsExactly("[  OK  ] Started", "login:", "qgrüß 2J  end");
    }

    @Test
    void jsonHasTheWholeTextInEscapes() throws IOException {
        answer(BOOT);

        assertThat(run("logs", "web", "--json")).isZero();
        assertThat(json().path("text").asText()).isEqualTo(BOOT);
        assertThat(out.toString().strip()).matches("[ -~]+");
    }

    @Test
    void anEmptyConsoleIsSaidToBeSo() {
        answer("");

        assertThat(run("logs", "web")).isZero();
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains("nothing from the console of web");
    }

    @Test
    void aCloudThatHasNoConsoleIsStatusOne() {
        server.on(LOGS, new Response(501, "{\"status\": 501, \"detail\": \"MAAS has no serial console.\"}"));

        assertThat(run("logs", "web")).isEqualTo(1);
        assertThat(err.toString().lines()).containsExactly("muster: MAAS has no serial console.");
    }

    private void answer(String text) {
        server.on(LOGS, new Response(200, Json.write(new ConsoleOutput("web", "i-1", text))));
    }
}
