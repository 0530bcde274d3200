package io.muster.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.control.LoggedCall;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultsTest extends OpenStackFixture {
    private static final String CREATE = "nova.createServer";

    @Test
    void anAnswerHitsTheCallsThatItCountsAndDoesNotAct() {
        cloud.inject(new Fault(CREATE, 1, 2, new Effect.Answer(429, Map.of("Retry-After", "7"), "slow down")));

        List<Response> replies = Stream.generate(() -> create("")).limit(4).toList();

        assertThat(replies).extracting(Response::status).containsExactly(202, 429, 429, 202);
        assertThat(replies.get(1).header("Retry-After")).isEqualTo("7");
        assertThat(replies.get(1).raw().body()).isEqualTo("slow down");
        assertThat(cloud.calls(CREATE)).isEqualTo(4);
        assertThat(cloud.ledger().servers()).hasSize(2);
        assertThat(cloud.faults()).isEmpty();
    }

    @Test
    void theLogHasEachCallWithItsAnswer() {
        cloud.inject(new Fault(CREATE, 1, 1, new Effect.Answer(429, "slow down")));

        create("");
        create("");

        await().untilAsserted(() -> assertThat(cloud.log())
                .filteredOn(call -> call.operation().equals(CREATE))
                .extracting(LoggedCall::status)
                .containsExactlyInAnyOrder(202, 429));
    }

    @Test
    void aWildcardFailedBuildWaitsForACallThatBuilds() {
        cloud.inject(Fault.once("nova.*", new Effect.FailBuild("No valid host was found.")));

        assertThat(client.get(OpenStackClient.SERVERS).status()).isEqualTo(200);

        assertThat(show(build("")).text("/server/status")).isEqualTo("ERROR");
    }

    @Test
    void aWildcardFaultLastsUntilItIsCleared() {
        cloud.inject(Fault.always("nova.*", new Effect.HtmlPage()));

        assertThat(create("").raw().body()).contains("<html>");
        assertThat(client.get(OpenStackClient.SERVERS).header("Content-Type")).isEqualTo("text/html");
        assertThat(client.get(OpenStackClient.GLANCE + "/images").names("images"))
                .containsExactly("base");
        cloud.clearFaults();
        assertThat(client.get(OpenStackClient.SERVERS).names("servers")).isEmpty();
    }

    @Test
    void aLostReplyOrAGatewayErrorStillMakesTheServer() {
        cloud.inject(Fault.once(CREATE, new Effect.LoseReply()));
        cloud.inject(Fault.once(CREATE, new Effect.GatewayError(504)));

        assertThatThrownBy(() -> create("")).isInstanceOf(UncheckedIOException.class);
        assertThat(create("").status()).isEqualTo(504);
        assertThat(cloud.ledger().servers()).hasSize(2);
    }

    @Test
    void aLateLandingHappensAtItsOwnTime() {
        cloud.inject(Fault.once(CREATE, new Effect.LandLate(Duration.ofSeconds(30))));
        assertThatThrownBy(() -> create("")).isInstanceOf(UncheckedIOException.class);

        clock.advance(Duration.ofSeconds(29));
        assertThat(statuses()).isEmpty();
        clock.advance(Duration.ofSeconds(2));
        assertThat(statuses()).containsExactly("ACTIVE");
    }

    @Test
    void aDelayedReplyHasActedAndHoldsUpNoOtherCall() {
        String id = build("");
        cloud.inject(Fault.once("nova.deleteServer", new Effect.DelayReply(Duration.ofHours(1))));

        var reply = HTTP.sendAsync(
                client.request("DELETE", OpenStackClient.SERVERS + "/" + id, ""),
                HttpResponse.BodyHandlers.discarding());

        await().atMost(Duration.ofMinutes(1))
                .until(() -> show(id).text("/server/OS-EXT-STS:task_state").equals("deleting"));
        assertThat(reply).isNotDone();
    }

    @Test
    void anEndlessReplyKeepsSendingBlanks() throws Exception {
        cloud.inject(Fault.once("nova.listServers", new Effect.EndlessReply()));

        var reply = HTTP.send(
                client.request("GET", OpenStackClient.SERVERS, ""), HttpResponse.BodyHandlers.ofInputStream());

        try (InputStream body = reply.body()) {
            assertThat(reply.statusCode()).isEqualTo(200);
            assertThat(new String(body.readNBytes(3), UTF_8)).isEqualTo("   ");
        }
    }

    @Test
    void aBuildFailsWithTheGivenMessage() {
        cloud.inject(Fault.once(CREATE, new Effect.FailBuild("Exceeded maximum number of retries.")));

        assertThat(show(build("")).text("/server/fault/message")).isEqualTo("Exceeded maximum number of retries.");
        assertThat(show(build("")).text("/server/status")).isEqualTo("ACTIVE");
    }
}
