package io.muster.core.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.Samples;
import io.muster.core.Story;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Decision;
import io.muster.core.event.Event;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.event.Wish;
import io.muster.core.spec.Placement;
import java.util.List;
import org.junit.jupiter.api.Test;

class FoldTest {
    private static final CloudError REFUSAL = CloudError.of(Operation.CREATE, 400, "badRequest", "No");

    private final Story story = new Story("");

    @Test
    void aMachineGoesFromPendingToProvisionedAndThenToDestroyed() {
        assertThat(story.machine().phase()).isEqualTo(Phase.PENDING);
        assertThat(story.start().created().machine().phase()).isEqualTo(Phase.PROVISIONING);
        assertThat(story.succeed().machine().phase()).isEqualTo(Phase.PROVISIONED);
        assertThat(story.destroy().machine().phase()).isEqualTo(Phase.DESTROYING);
        assertThat(story.counts(new Report.MachineDestroyed()))
                .as("with its instance still there")
                .isFalse();
        assertThat(story.close(Report.Closure.DELETED)
                        .add(new Report.MachineDestroyed())
                        .machine()
                        .phase())
                .isEqualTo(Phase.DESTROYED);
    }

    @Test
    void thereIsNeverASecondAttemptBesideTheFirst() {
        assertThat(story.start().counts(story.opening())).isFalse();
    }

    @Test
    void anAttemptThatARequestOvertookIsNotOpened() {
        Report opening = story.opening();
        assertThat(story.apply("size: large").counts(opening)).isFalse();
        assertThat(story.step()).isEqualTo(Step.Action.START);
    }

    @Test
    void anUnknownOutcomeSticksThroughARefusalAndADecisionToFail() {
        story.start().fail(Activity.CREATE, Outcome.UNKNOWN).fail(Activity.CREATE, Outcome.NONE);
        assertThat(story.counts(new Report.AttemptClosed(story.token(), Report.Closure.REFUSED)))
                .isFalse();
        story.add(story.abandonment());

        assertThat(story.machine().phase()).isEqualTo(Phase.PROVISIONING);
        assertThat(story.step()).isEqualTo(Step.Action.SETTLE);
    }

    @Test
    void aDestroySettlesAnUnknownOutcomeAndDeletesWhatItFinds() {
        story.start().fail(Activity.CREATE, Outcome.UNKNOWN).destroy();
        assertThat(story.step()).isEqualTo(Step.Action.SETTLE);
        assertThat(story.created().step()).isEqualTo(Step.Action.DELETE);
    }

    @Test
    void aSuccessThatADestroyOvertookDoesNotCount() {
        story.start().created().destroy();
        assertThat(story.counts(new Report.ProvisionSucceeded(story.token(), Instance.of("i-1"))))
                .isFalse();
    }

    @Test
    void aDecisionCountsOnce() {
        story.refused(REFUSAL);
        Decision second = story.abandonment();
        assertThat(story.add(story.suspension()).counts(second)).isFalse();
        assertThat(story.machine().phase()).isEqualTo(Phase.SUSPENDED);
    }

    @Test
    void onlyASuspendedMachineResumes() {
        Report resumed = new Report.ProvisionResumed(1, null);
        assertThat(story.refused(REFUSAL).counts(resumed)).isFalse();
        assertThat(story.add(story.suspension()).add(resumed).status())
                .extracting("phase", "hold")
                .containsExactly(Phase.RETRYING, null);
    }

    @Test
    void aLateDecisionDoesNotUndoARetry() {
        Decision late = story.refused(REFUSAL).abandonment();
        assertThat(story.retry().counts(late)).isFalse();
        assertThat(story.step()).isEqualTo(Step.Action.START);
    }

    @Test
    void aRetryMakesAFailedMachineDueNowWithAFreshBudget() {
        story.refused(REFUSAL).add(story.abandonment());
        story.now = story.now.plusSeconds(100);
        story.retry();

        assertThat(Step.of(story.machine())).isEqualTo(new Step(Step.Action.START, story.now));
        assertThat(story.machine().budget()).isEqualTo(Budget.FRESH);
    }

    @Test
    void aRevisionWaitsForTheOpenAttemptAndIsNotBlamedForItsFailure() {
        story.start().apply("size: large");
        assertThat(story.machine().activeSpec().choices().sizes()).containsExactly("small");

        story.fail(Activity.CREATE, Outcome.NONE);
        Decision aboutTheOldSpec = story.abandonment();
        story.close(Report.Closure.REFUSED);

        assertThat(story.counts(aboutTheOldSpec)).isFalse();
        assertThat(story.machine().candidates()).containsExactly(new Placement("large", null, null));
        assertThat(story.machine().phase()).isEqualTo(Phase.PENDING);
    }

    @Test
    void aMachineIsNotSuspendedWhileItsFailedInstanceHoldsQuota() {
        story.start().created().fail(Activity.BUILD, Outcome.EXISTS).add(story.suspension());
        assertThat(story.machine().phase()).isEqualTo(Phase.PROVISIONING);
        assertThat(story.close(Report.Closure.DELETED).machine().phase()).isEqualTo(Phase.SUSPENDED);
    }

    @Test
    void troubleWithDeletingCannotFailAMachineOrEraseWhyItIsDeleted() {
        story.start()
                .created()
                .fail(Activity.BUILD, Outcome.EXISTS)
                .add(story.suspension())
                .fail(Activity.DELETE, Outcome.EXISTS);
        assertThat(story.counts(story.abandonment())).isFalse();
        assertThat(story.close(Report.Closure.DELETED).status().hold()).isEqualTo("lab/quota/cores");
    }

    @Test
    void aRetryDoesNotBringBackAnInstanceThatMayBeHalfDeleted() {
        story.start()
                .created()
                .fail(Activity.FINISH, Outcome.EXISTS)
                .add(story.abandonment())
                .retry();
        assertThat(story.step()).isEqualTo(Step.Action.DELETE);
    }

    @Test
    void aVanishedInstanceIsNotRebuiltJustBecauseItWasOutdated() {
        story.start()
                .created()
                .succeed()
                .apply("size: large")
                .fail(Activity.RUN, Outcome.EXISTS)
                .add(story.abandonment());
        assertThat(story.close(Report.Closure.DELETED).machine().phase()).isEqualTo(Phase.FAILED);
    }

    @Test
    void aDestroyIsIrreversibleForItsUidAndTheNameStartsAfreshUnderAnother() {
        story.destroy();
        assertThat(story.counts(
                        new Wish.ProvisionRequested(3, Samples.CAUSE, "installation", "shop", Samples.spec(""))))
                .isFalse();

        long version = story.add(new Report.MachineDestroyed()).status().version();
        story.uid = "uid-2";
        story.add(new Wish.ProvisionRequested(1, Samples.CAUSE, "installation", "other", Samples.spec("")));
        assertThat(story.status())
                .extracting("uid", "fleet", "revision", "phase")
                .containsExactly("uid-2", "other", 1, Phase.PENDING);
        assertThat(story.status().version()).isGreaterThan(version);
    }

    @Test
    void anotherUidCannotTakeALiveName() {
        story.uid = "uid-2";
        assertThat(story.counts(
                        new Wish.ProvisionRequested(1, Samples.CAUSE, "installation", "shop", Samples.spec(""))))
                .isFalse();
    }

    @Test
    void repeatsAndEventsThatJumpedTheQueueChangeNothing() {
        story.refused(REFUSAL).add(story.suspension()).retry().start().created().succeed();
        Journal journal = Journal.empty("web");
        List<Event> events = story.events;
        for (int offset = 0; offset < events.size(); offset++) {
            Event next = events.get(offset);
            for (Event early : events.subList(offset + 1, events.size())) {
                journal = early.writer() == next.writer() ? journal.read(early, 1000) : journal;
            }
            journal = journal.read(next, offset);
            for (Event repeat : events.subList(0, offset + 1)) {
                journal = journal.read(repeat, 1000);
            }
        }
        assertThat(journal).isEqualTo(story.journal);
    }

    @Test
    void aServiceDoesNotActUntilItHasReadItsOwnEventBack() {
        Journal written = story.journal.write(story.uid, story.opening(), story.now);
        assertThat(written.actionable()).isEmpty();
        assertThat(written.read(written.unread().get(0), 1).actionable()).isPresent();
    }

    @Test
    void nothingIsFoldedAfterAnEventThatCouldNotBeRead() {
        story.journal = story.journal.freeze("Novelty of schema 2", 0);
        assertThat(story.counts(story.opening())).isFalse();
        assertThat(story.journal.actionable()).isEmpty();
        assertThat(story.status().warnings()).extracting(Warning::kind).containsExactly("frozen");
    }
}
