package io.muster.clouds.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every adapter does, whatever its cloud. Each is judged by the simulator's own records. */
public abstract class CloudContract extends SimulatedAccount {
    private static final int FLEET = 4;
    private static final Duration SHORT_TIMEOUT = Duration.ofSeconds(3);

    /** The simulator's name for the call that makes an instance. */
    protected abstract String createCall();

    /** The call whose work can fail late, where that is another than the create. */
    protected String buildCall() {
        return createCall();
    }

    protected abstract String listCall();

    /** The ids of the instances that exist, by the ledger. */
    protected abstract List<String> instanceIds();

    /** Whether the ledger holds nothing that an attempt could have made. */
    protected abstract boolean nothingLeft();

    protected abstract void setPageSize(int size);

    /** Makes the cloud refuse the session at hand, without the adapter's clock showing it. */
    protected abstract void expireSessions();

    @Test
    void aCreatedInstanceStartsAndThenRunsWithAnAddress() {
        Job job = created(job());
        assertThat(cloud.find(job).orElseThrow().condition()).isEqualTo(Sighting.Condition.STARTING);

        letTimePass();

        Sighting sighting = cloud.find(job).orElseThrow();
        assertThat(sighting.condition()).isEqualTo(Sighting.Condition.RUNNING);
        assertThat(sighting.token()).isEqualTo(job.token());
        assertThat(finish(job).privateAddress()).isNotBlank();
        assertThat(instanceIds()).containsExactly(job.instanceId());
    }

    @Test
    void aLostReplyLeavesTheOutcomeUnknownAndOneInstanceThatItsTokenFinds() {
        Job job = job();
        control().inject(Fault.once(createCall(), new Effect.LoseReply()));

        assertThat(failureOf(() -> cloud.create(job)).outcome()).isEqualTo(Outcome.UNKNOWN);

        letTimePass();
        assertThat(control().calls(createCall())).isEqualTo(1);
        assertThat(instanceIds())
                .containsExactly(cloud.find(job).orElseThrow().instance().id());
        removeFully(job);
        assertThat(nothingLeft()).isTrue();
    }

    @Test
    void aGatewayErrorOnACreateLeavesTheOutcomeUnknownAndIsNotSentAgain() {
        Job job = job();
        control().inject(Fault.once(createCall(), new Effect.GatewayError(504)));

        CloudException failure = failureOf(() -> cloud.create(job));

        assertThat(failure.outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(categoryOf(failure)).isEqualTo(Category.TRANSIENT);
        assertThat(instanceIds()).hasSize(1);
    }

    @Test
    void aLateFailureShowsWithTheCloudsReason() {
        Job job = job();
        control().inject(Fault.once(buildCall(), new Effect.FailBuild("The host caught fire")));
        Job created = running(job);

        assertThat(cloud.list(INSTALLATION, Set.of(job.token())))
                .singleElement()
                .satisfies(sighting -> {
                    assertThat(sighting.condition()).isIn(Sighting.Condition.FAILED, Sighting.Condition.GONE);
                    // The steps look closer at one that is listed without its reason.
                    Sighting closest =
                            sighting.fault() == null ? cloud.find(created).orElseThrow() : sighting;
                    assertThat(closest.fault().message()).contains("The host caught fire");
                    assertThat(closest.fault().operation()).isEqualTo(Operation.CREATE);
                });
    }

    @Test
    void aListHoldsTheInstallationsInstancesFromEveryPageAndNoOthers() {
        List<Job> jobs = Stream.generate(() -> created(job())).limit(7).toList();
        Job other = job();
        cloud.create(new Job(
                new UUID(1, 1).toString(),
                other.token(),
                other.name(),
                other.spec(),
                other.launch(),
                null,
                other.secrets()));
        letTimePass();
        setPageSize(3);

        assertThat(cloud.list(INSTALLATION, Set.of()))
                .extracting(Sighting::token, sighting -> sighting.instance().id())
                .containsExactlyInAnyOrderElementsOf(jobs.stream()
                        .map(job -> tuple(job.token(), job.instanceId()))
                        .toList());
        assertThat(cloud.list(INSTALLATION, Set.of(jobs.get(0).token(), other.token())))
                .extracting(Sighting::token)
                .contains(jobs.get(0).token())
                .doesNotContain(other.token());
    }

    @Test
    void deletingTwiceLeavesNothingAndIsNoError() {
        Job job = running(job());
        Sighting sighting = cloud.find(job).orElseThrow();

        assertThat(remove(job)).isTrue();
        removeFully(job);
        discard(sighting);

        assertThat(remove(job)).isFalse();
        assertThat(nothingLeft()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"REBUILD", "REBUILD_PROTECTED"})
    void aRebuildWaitsForAnInstanceThatIsAliveAfterAllAndDeletesNothing(DeleteReason reason) {
        Job job = running(job());
        finish(job);
        Object before = control().ledger();

        assertThat(cloud.remove(job, warrant(reason))).isTrue();
        letTimePass();

        assertThat(control().ledger()).isEqualTo(before);
    }

    @Test
    void aSessionThatExpiresMidRunCostsNoFailureAndMakesNoTwin() {
        Job job = job();
        expireSessions();
        Job created = running(job);
        expireSessions();

        assertThat(cloud.list(INSTALLATION, Set.of())).hasSize(1);
        assertThat(instanceIds()).containsExactly(created.instanceId());
    }

    @Test
    void anHtmlPageIsNeverTakenForAnAnswer() {
        Job job = job();
        control().inject(Fault.once(createCall(), new Effect.HtmlPage()));
        CloudException create = failureOf(() -> cloud.create(job));
        control().inject(Fault.always(listCall(), new Effect.HtmlPage()));
        CloudException list = failureOf(() -> cloud.list(INSTALLATION, Set.of()));

        assertThat(create.error().code()).isEqualTo(Finding.MALFORMED_REPLY.code());
        assertThat(create.outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(list.error().code()).isEqualTo(Finding.MALFORMED_REPLY.code());
        assertThat(list.outcome()).isEqualTo(Outcome.NONE);
    }

    @Test
    void aReplyThatNeverEndsTimesOutAndTheNextCallWorks() {
        // Resolved first, so that the short limit is not spent on loading classes.
        Job job = job();
        connect(SHORT_TIMEOUT);
        control().inject(Fault.once(createCall(), new Effect.EndlessReply()));

        CloudException failure = failureOf(() -> cloud.create(job));

        assertThat(failure.error().code()).isEqualTo(Finding.TIMEOUT.code());
        assertThat(failure.outcome()).isEqualTo(Outcome.UNKNOWN);
        letTimePass();
        assertThat(instanceIds())
                .containsExactly(cloud.find(job).orElseThrow().instance().id());
    }

    @Test
    void nothingIsSentWithoutThePermit() {
        Job job = job();
        Map<String, Long> before = control().calls();
        permit = operation -> {
            throw CloudException.of(Finding.INTERRUPTED, operation, "The lease is over");
        };

        assertThat(failureOf(() -> cloud.create(job)).outcome()).isEqualTo(Outcome.NONE);
        failureOf(() -> remove(job));
        assertThat(control().calls()).isEqualTo(before);
    }

    @Test
    void aFleetIsRemovedWithLittleMoreThanOneCallAMachine() {
        List<Job> jobs = Stream.generate(() -> running(job())).limit(FLEET).toList();
        jobs.forEach(this::finish);
        List<BulkRemoval.Target> targets = targets(jobs);
        BulkRemoval bulk = cloud.bulkRemoval().orElseThrow();

        Map<String, Long> calls = callsDuring(() -> {
            assertThat(leftBy(bulk.begin(targets), targets)).isEqualTo(jobs);
            assertThat(leftBy(bulk.follow(targets), targets))
                    .as("while they are being deleted")
                    .isEqualTo(jobs);
            letTimePass();
            letTimePass();
            assertThat(leftBy(bulk.follow(targets), targets)).isEmpty();
        });

        assertThat(nothingLeft()).isTrue();
        assertThat(calls.values().stream().mapToLong(Long::longValue).sum())
                .as("%s", calls)
                .isLessThanOrEqualTo(FLEET + 5);
    }

    @Test
    void followingDeletesNothingAndBeginningDeletesOnlyItsTargets() {
        List<Job> jobs = Stream.generate(() -> running(job())).limit(3).toList();
        jobs.forEach(this::finish);
        List<BulkRemoval.Target> targets = targets(jobs.subList(0, 2));
        BulkRemoval bulk = cloud.bulkRemoval().orElseThrow();

        assertThat(leftBy(bulk.follow(targets), targets)).hasSize(2);
        letTimePass();
        assertThat(instanceIds()).hasSize(3);

        assertThat(leftBy(bulk.begin(targets), targets)).hasSize(2);
        letTimePass();
        assertThat(instanceIds()).containsExactly(jobs.get(2).instanceId());
    }
}
