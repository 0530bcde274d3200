package io.muster.clouds.maas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.event.DeleteReason;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a node is tied to its attempt, from the allocation to the end of the release. */
class MaasOwnershipTest extends MaasFixture {
    private static final String USER_DATA = "password=correct+horse&battery";

    @Test
    void aDeployedNodeHasItsImageUserDataAndLabelsAndFollowsNewLabels() {
        Job job = deploying(
                job("image: jammy, userData: '" + USER_DATA + "', labels: {team: a&b, old: x}, " + plainMachine()));
        letTimePass();
        assertThat(finish(job).privateAddress()).startsWith("127.40.0.");

        cloud.relabel(job, job.spec().labels(), Map.of("team", "a&b", "new", "y"));

        assertThat(node().series()).isEqualTo("ubuntu/jammy");
        assertThat(node().userData()).isEqualTo(USER_DATA);
        assertThat(node().annotations())
                .containsEntry("team", "a&b")
                .containsEntry("new", "y")
                .doesNotContainKey("old");
    }

    @Test
    void anErrorThatEchoesTheRequestShowsNeitherUserDataNorTheKey() {
        Job job = created(job("userData: '" + USER_DATA + "'"));
        String echo = Base64.getEncoder().encodeToString(USER_DATA.getBytes(UTF_8));
        control()
                .inject(Fault.once(
                        "maas.deploy", new Effect.Answer(400, "Bad " + echo + " by simulated-token-secret")));

        assertThat(failureOf(() -> finish(job)).error().message()).isEqualTo("Bad (secret) by (secret)");
    }

    @Test
    void aNodeWithoutItsAnnotationsIsTiedToItsTokenByEveryKindOfRead() {
        Job marked = created(job("maas: {}"));
        Job job = job();
        control().inject(Fault.once("maas.allocate", new Effect.LandLate(Duration.ofSeconds(1))));
        failureOf(() -> cloud.create(job));
        letTimePass();
        connect(Permit.CALL_TIMEOUT);

        assertThat(node().annotations()).isEmpty();
        assertThat(cloud.find(job).orElseThrow().condition()).isEqualTo(Condition.INCOMPLETE);
        for (Set<String> tokens : List.of(Set.<String>of(), Set.of(marked.token(), "unused", job.token()))) {
            assertThat(cloud.list(INSTALLATION, tokens))
                    .extracting(Sighting::token)
                    .containsExactlyInAnyOrder(marked.token(), job.token());
        }
        discard(cloud.find(job).orElseThrow());
        assertThat(node().status()).isEqualTo("Releasing");
    }

    @Test
    void aRoundOfObservingIsOneCallThoughTheUserHasOtherNodes() {
        List<Job> jobs =
                Stream.generate(() -> created(job("maas: {}"))).limit(3).toList();
        control().perform(new MaasAct.TakeNode(NODE, Maas.USER));
        cloud.list(INSTALLATION, Set.of());
        Map<String, Long> expected = new TreeMap<>(control().calls());
        expected.merge("maas.listMachines", 2L, Long::sum);

        assertThat(cloud.list(INSTALLATION, Set.of())).hasSize(3);
        assertThat(cloud.list(INSTALLATION, jobs.stream().map(Job::token).collect(toSet())))
                .hasSize(3);
        assertThat(control().calls()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"operator", Maas.USER})
    void aNodeThatHasPassedToAnotherOwnerIsNeverWrittenTo(String user) {
        Job job = created(job());
        Sighting sighting = cloud.find(job).orElseThrow();
        control().perform(new MaasAct.SetStatus(NODE, "Ready"));
        control().perform(new MaasAct.TakeNode(NODE, user));
        long writes = node().writes();

        assertThat(cloud.find(job)).isEmpty();
        assertThat(cloud.finish(job, sighting)).isEmpty();
        failureOf(() -> cloud.relabel(job, Map.of(), Map.of("a", "b")));
        assertThat(remove(job)).isFalse();
        discard(sighting);

        assertThat(node().writes()).isEqualTo(writes);
    }

    @ParameterizedTest
    @CsvSource({"true, full", "quick, quick", "secure, secure"})
    void aReleaseErasesAsAskedAndIsFollowedToItsEndAcrossARestart(String erase, String erasure) {
        Job job = configured("erase: " + erase);

        assertThat(remove(job)).isTrue();
        assertThat(remove(job)).isTrue();
        clock.advance(Duration.ofSeconds(2));
        connect(Permit.CALL_TIMEOUT);
        assertThat(node().status()).isEqualTo("Releasing");
        assertThat(remove(job)).isTrue();
        letTimePass();

        assertThat(remove(job)).isFalse();
        assertThat(node().erasures()).containsExactly(erasure);
        assertThat(control().calls("maas.release")).isEqualTo(1);
    }

    @Test
    void aFailedReleaseIsReportedAndSentAgainEvenIfTheNodeWasNeverAnnotated() {
        control().inject(Fault.once("maas.annotate", new Effect.Answer(500, "Down")));
        Job job = created(job());
        control().perform(new MaasAct.FailNextRelease(NODE, "The BMC is silent"));
        remove(job);
        letTimePass();

        CloudException failure = failureOf(() -> remove(job));

        assertThat(failure.error().message()).contains("Releasing failed", "The BMC is silent");
        assertThat(categoryOf(failure)).isEqualTo(Category.TRANSIENT);
        removeFully(job);
        assertThat(node().status()).isEqualTo("Ready");
    }

    @Test
    void aNodeThatItsUserDeployedIsNeitherRefittedNorReleasedExceptByADestroy() {
        Job job = created(configuring("interfaces: [{name: eno2, subnet: apps}]"));
        control().perform(new MaasAct.SetStatus(NODE, "Deployed"));
        long writes = node().writes();

        assertThat(failureOf(() -> finish(job)).error().message()).contains("can no longer be changed");
        assertThat(failureOf(() -> cloud.remove(job, warrant(DeleteReason.REACQUIRE)))
                        .error()
                        .message())
                .contains("only `destroy`");
        assertThat(node().writes()).isEqualTo(writes);
        removeFully(job);
        assertThat(node().status()).isEqualTo("Ready");
    }

    @Test
    void aLockedNodeIsNotReleasedAndSaysSo() {
        Job job = deploying(job());
        control().perform(new MaasAct.SetLocked(NODE, true));

        assertThat(failureOf(() -> remove(job)).error().message()).contains("locked");
        assertThat(control().calls("maas.release")).isZero();
    }

    @Test
    void aWrongAddressIsNeverTakenForAVanishedNode() {
        Job job = created(job());
        control().inject(Fault.always("maas.listMachines", new Effect.Answer(404, "Not Found")));

        assertThat(categoryOf(failureOf(() -> remove(job)))).isEqualTo(Category.TRANSIENT);
    }

    @Test
    void aDeletedImageIsNoticedAndStopsNothing() {
        Job job = deploying(job("image: base, " + plainMachine()));
        control().perform(new MaasAct.DeleteImage("base"));
        letTimePass();

        assertThat(cloud.hasImage(job.launch().imageId())).isFalse();
        removeFully(job);
        assertThat(node().owner()).isNull();
    }
}
