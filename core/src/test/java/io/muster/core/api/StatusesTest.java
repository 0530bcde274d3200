package io.muster.core.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.Samples;
import io.muster.core.Story;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Warning;
import io.muster.core.json.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusesTest {
    @Test
    void aStatusHasEveryFieldOfTheContractEvenWhenItIsNull() throws IOException {
        Story story = new Story("");
        JsonNode status =
                Json.MAPPER.readTree(Json.write(story.refused(CloudError.of(Operation.CREATE, 403, null, "No"))
                        .add(story.suspension())
                        .status()));

        assertThat(status.fieldNames())
                .toIterable()
                .containsExactly(
                        "name",
                        "fleet",
                        "uid",
                        "revision",
                        "version",
                        "account",
                        "cloud",
                        "phase",
                        "since",
                        "attempt",
                        "zone",
                        "size",
                        "network",
                        "image",
                        "instanceId",
                        "instanceState",
                        "privateAddress",
                        "publicAddress",
                        "labels",
                        "warnings",
                        "error",
                        "hold",
                        "next",
                        "protect",
                        "obstacle",
                        "ready",
                        "expiresAt",
                        "hostname",
                        "addresses",
                        "volumes",
                        "pool",
                        "claimedFrom");
        assertThat(status.path("error").fieldNames())
                .toIterable()
                .contains("category", "status", "code", "message", "limit", "requestId", "advice");
        assertThat(status.at("/phase").asText()).isEqualTo("suspended");
        assertThat(status.at("/next/action").asText()).isEqualTo("probe");
        assertThat(status.at("/next/at").asText()).isEqualTo("2030-01-01T00:00:10Z");
    }

    @Test
    void theNextProbeIsAlwaysAhead() {
        Story story = new Story("").fail(Activity.PREPARE, Outcome.NONE);
        story.add(story.suspension()).now = Samples.START.plusSeconds(3605);

        assertThat(story.status().next().at()).isEqualTo(Samples.START.plusSeconds(3610));
        assertThat(story.status().warnings()).isEmpty();
    }

    @Test
    void anOverdueStepNamesTheServiceThatItWaitsFor() {
        Story story = new Story("").fail(Activity.PREPARE, Outcome.NONE);
        story.now = Samples.START.plusSeconds(61);

        assertThat(story.status().warnings())
                .singleElement()
                .extracting(Warning::message)
                .asString()
                .contains("classifier-service", "It broke");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size: [large, small]             |
            zone: [az2, az1]                 |
            image: image-id                  |
            labels: {a: b}, protect: true    |
            publicIp: false                  |
            size: large                      | size
            zone: az2                        | zone
            image: next, userData: hello     | image, userData
            account: other                   | account
            """)
    void anInstanceIsOutdatedOnlyIfItNoLongerSatisfiesTheSpec(String keys, String differing) {
        List<Warning> warnings =
                new Story("").start().created().succeed().apply(keys).status().warnings();

        assertThat(warnings)
                .map(Warning::message)
                .isEqualTo(
                        differing == null
                                ? List.of()
                                : List.of("The instance is kept, though the spec now has another " + differing + "."));
    }

    @Test
    void userDataIsInNoEventStatusOrHistory() {
        Story story = new Story("userData: hunter2").start().created().succeed();
        List<HistoryEntry> history = story.events.stream()
                .map(event -> HistoryEntry.of(event, 0, story.machine()))
                .toList();

        assertThat(Json.write(List.of(story.events, story.journal, story.status(), history)) + story.journal)
                .doesNotContain("hunter2");
        assertThat(Samples.VAULT.open(story.machine().order().spec().build().userData()))
                .contains("hunter2");
    }
}
