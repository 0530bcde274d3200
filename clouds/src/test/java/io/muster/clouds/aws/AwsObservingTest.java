package io.muster.clouds.aws;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.control.AwsSettings.Death;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AwsObservingTest extends AwsFixture {
    private static final String DESCRIBE = "ec2.DescribeInstances";

    @ParameterizedTest
    @EnumSource(names = {"UNSEEN", "PENDING", "RUNNING"})
    void anInstanceOverTheVolumeLimitIsNeverFinishedAndEndsAsAQuotaError(Death death) {
        control().set(AwsSettings.storage("gp3"), 0);
        control().set(AwsSettings.DEATHS, List.of(death));
        control().set(AwsSettings.VISIBILITY_LAG, Duration.ofMillis(500));
        Job job = created(job());
        assertThat(cloud.list(INSTALLATION, Set.of(job.token()))).isEmpty();

        for (int i = 0; i < 12; i++) {
            clock.advance(Duration.ofMillis(300));
            cloud.find(job)
                    .ifPresent(
                            sighting -> assertThat(cloud.finish(job, sighting)).isEmpty());
        }

        Sighting last = cloud.list(INSTALLATION, Set.of(job.token())).get(0);
        assertThat(last.condition()).isEqualTo(Condition.GONE);
        assertThat(last.instance().privateAddress()).isNull();
        assertThat(diagnosis(last.fault()).category()).isEqualTo(Category.QUOTA);
        assertThat(remove(job)).isFalse();
        assertThat(control().calls("ec2.TerminateInstances")).isZero();
    }

    @Test
    void whatAListShowsIsEnoughToFinish() {
        Job job = running(job());
        Sighting running = cloud.list(INSTALLATION, Set.of(job.token())).get(0);
        var calls = control().calls();

        assertThat(cloud.finish(job, running)).contains(running.instance());
        assertThat(control().calls()).isEqualTo(calls);
    }

    @Test
    void aReclaimedSpotInstanceIsNotFinished() {
        Job job = running(job());
        control().perform(new AwsAct.TerminateInstance(job.instanceId(), "Server.SpotInstanceTermination: Reclaimed"));
        Sighting reclaimed = cloud.find(job).orElseThrow();

        assertThat(cloud.finish(job, reclaimed)).isEmpty();
        assertThat(diagnosis(reclaimed.fault()).category()).isEqualTo(Category.CAPACITY);
    }

    @Test
    void aTerminatedInstanceThatHasLostItsTagsStillGivesItsReason() {
        control().set(AwsSettings.storage("gp3"), 0);
        control().set(AwsSettings.TAG_RETENTION, Duration.ZERO);
        Job job = running(job());

        assertThat(cloud.list(INSTALLATION, Set.of())).isEmpty();
        assertThat(cloud.find(job).orElseThrow().fault().message()).startsWith("Client.VolumeLimitExceeded");
    }

    @Test
    void aListGoesOnAfterAnEmptyPage() {
        Job old = running(job());
        control().set(AwsSettings.VISIBILITY_LAG, Duration.ofMinutes(1));
        created(job());
        control().set(AwsSettings.PAGE_SIZE, 1);

        assertThat(cloud.list(INSTALLATION, Set.of()))
                .extracting(Sighting::token)
                .containsExactly(old.token());
    }

    @Test
    void manyTokensAreAskedForInBatches() {
        Job job = running(job());
        Set<String> tokens = Stream.concat(IntStream.range(0, 397).mapToObj(n -> "token-" + n), Stream.of(job.token()))
                .collect(toSet());

        assertThat(cloud.list(INSTALLATION, tokens)).extracting(Sighting::token).containsExactly(job.token());
        assertThat(control().calls(DESCRIBE)).isEqualTo(2);
    }

    @Test
    void aCloneThatCarriesOurTagsIsNotTakenForOurs() {
        Job job = job();
        String clone = control().perform(new AwsAct.AddInstance(Tags.of(job, Map.of())));

        assertThat(cloud.list(INSTALLATION, Set.of()))
                .extracting(Sighting::token)
                .containsExactly("");
        assertThat(cloud.find(job)).isEmpty();
        assertThat(remove(job)).isFalse();
        removeFully(running(job));
        assertThat(onlyInstance().id()).isEqualTo(clone);
    }

    @ParameterizedTest
    @CsvSource({"stopping, SWITCHING", "stopped, STOPPED", "shutting-down, IDLE", "levitating, UNRECOGNISED"})
    void aStateIsPassedOnInTheCloudsOwnWord(String state, Condition condition) {
        Job job = running(job());
        control().perform(new AwsAct.SetInstanceState(job.instanceId(), state));

        Sighting sighting = cloud.find(job).orElseThrow();

        assertThat(sighting.condition()).isEqualTo(condition);
        assertThat(sighting.instance().state()).isEqualTo(state);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html><body/></html>",
                "<DescribeInstancesResponse><reservationSet>",
                "<DescribeInstancesResponse><nextToken>again</nextToken></DescribeInstancesResponse>",
                "<DescribeInstancesResponse><reservationSet><item><instancesSet><item/></instancesSet></item></reservationSet></DescribeInstancesResponse>"
            })
    void aBrokenListIsNeverTakenForAnEmptyOne(String body) {
        control().inject(Fault.always(DESCRIBE, new Effect.Answer(200, body)));

        assertThat(failureOf(() -> cloud.list(INSTALLATION, Set.of())).error().code())
                .isEqualTo(Finding.MALFORMED_REPLY.code());
    }

    @Test
    void aRedirectIsNotFollowed() {
        control()
                .inject(Fault.once(
                        DESCRIBE,
                        new Effect.Answer(
                                307, Map.of("Location", simulator.url(Aws.KIND).toString()), "")));

        assertThat(failureOf(() -> cloud.list(INSTALLATION, Set.of())).error().message())
                .contains("redirect");
        assertThat(control().calls(DESCRIBE)).isEqualTo(1);
    }

    @Test
    void labelsChangeOnTheInstanceItsVolumesAndItsInterface() {
        Job job = running(job(PLAIN + ", labels: {Name: front, team: shop}"));
        assertThat(onlyInstance().tags()).containsEntry("Name", "front");

        cloud.relabel(job, job.spec().labels(), Map.of("tier", "web"));
        cloud.relabel(job, Map.of("tier", "web"), Map.of("tier", "db"));

        assertThat(List.of(
                        onlyInstance().tags(),
                        control().ledger().volumes().get(0).tags(),
                        control().ledger().interfaces().get(0).tags()))
                .containsOnly(Map.of(
                        "Name", job.name(), "tier", "db", Tags.INSTALLATION, INSTALLATION, Tags.TOKEN, job.token()));
    }

    @Test
    void observingAndDeletingDoNotNeedTheImage() {
        Job job = running(job());
        assertThat(cloud.hasImage(job.launch().imageId())).isTrue();
        control().perform(new AwsAct.DeregisterImage(job.launch().imageId()));

        assertThat(cloud.hasImage(job.launch().imageId())).isFalse();
        removeFully(job);
        assertThat(control().ledger().nothingLeft()).isTrue();
    }

    @Test
    void aProtectedInstanceWaitsForAPerson() {
        Job job = running(job());
        control().perform(new AwsAct.ProtectInstance(job.instanceId(), true));

        assertThat(diagnosis(failureOf(() -> remove(job)).error()).rule()).isEqualTo("aws.termination-protected");
        assertThat(onlyInstance().state()).isEqualTo("running");
    }
}
