package io.muster.clouds.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.provisioning.cloud.Job;
import io.muster.simulator.Simulator;
import io.muster.simulator.azure.Azure;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AzureSerialLogTest extends AzureFixture {
    private static final String PATH = "/bootdiagnostics/a-container/serialconsole.log";
    private static final String QUERY = "?sp=r&sig=Zm9yIGEgdGVzdA%2FonLy%2Bsigned%3D";

    /** The simulator's storage answers 401 to a request with a token, and 404 to this one without. */
    @Test
    void aLinkToAnotherServerIsFollowedWithoutTheToken(@TempDir Path other) throws IOException {
        Job job = provisioned(PLAIN);
        Files.copy(directory.resolve("azure-tls.pem"), other.resolve("azure-tls.pem"));
        try (Simulator storage = Simulator.start(other, clock)) {
            linkTo(storage.url(Azure.KIND) + PATH + QUERY);

            assertThat(read(job)).isEmpty();
            assertThat(storage.control(Azure.KIND).calls()).isEqualTo(Map.of("storage.getBlob", 1L));
        }
    }

    @Test
    void noErrorHasAnyPartOfTheLink() {
        Job job = provisioned(PLAIN);
        String link = simulator.url(Azure.KIND) + PATH + QUERY;
        for (Effect effect : List.of(
                new Effect.Answer(403, "<Error>Refused " + link + ", signed Zm9yIGEgdGVzdA/onLy+signed=</Error>"),
                new Effect.Answer(302, Map.of("Location", link), ""),
                new Effect.HtmlPage())) {
            linkTo(link);
            control().inject(Fault.once("storage.getBlob", effect));

            assertThat(failureOf(() -> read(job)).error().toString())
                    .contains("answered")
                    .doesNotContain("127.0.0.1", "a-container", "Zm9y", "onLy");
        }
    }

    @Test
    void aLinkWithoutTlsIsNeitherFollowedNorQuoted() {
        Job job = provisioned(PLAIN);
        linkTo(simulator.openStackUrl() + PATH + QUERY);

        assertThat(failureOf(() -> read(job)))
                .hasMessageContaining("not a signed https address")
                .hasMessageNotContaining("Zm9y");
        assertThat(simulator.openStack().calls()).isEmpty();
    }

    @Test
    void onlyTheEndOfALongLogIsGivenWhateverItStartsWith() {
        Job job = provisioned(PLAIN);
        control()
                .inject(Fault.once(
                        "storage.getBlob",
                        new Effect.Answer(206, Map.of("Content-Range", "bytes 0-262143/900000"), "the start")));
        control().inject(Fault.once("storage.getBlob", new Effect.Answer(206, "<6> the end\0\0")));

        assertThat(read(job)).isEqualTo("<6> the end");
    }

    private void linkTo(String link) {
        control()
                .inject(Fault.once(
                        "compute.retrieveBootDiagnostics",
                        new Effect.Answer(200, "{\"serialConsoleLogBlobUri\": \"" + link + "\"}")));
    }

    private String read(Job job) {
        return cloud.console().orElseThrow().read(job);
    }
}
