package io.muster.core.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.Story;
import io.muster.core.api.HistoryEntry;
import io.muster.core.event.Activity;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LostInstanceTest {
    private static final Instance BACK = new Instance("i-1", "ACTIVE", "az1", "10.0.0.5", null);

    private static Story lost(String keys) {
        Story story = new Story(keys).start().created().succeed().fail(Activity.RUN, Outcome.EXISTS);
        return story.add(story.abandonment());
    }

    @Test
    void aLostInstanceFailsItsMachineAllowsNoDeleteAndIsTakenBack() {
        Story story = lost("");

        assertThat(story.status().phase()).isEqualTo(Phase.FAILED);
        assertThat(story.warrant()).isNull();
        assertThat(story.add(new Report.InstanceFound(story.token(), BACK, List.of()))
                        .status())
                .extracting("phase", "instanceId", "error", "obstacle")
                .containsExactly(Phase.PROVISIONED, "i-1", null, null);
    }

    @ParameterizedTest
    @CsvSource({
        "false, false, REBUILD",
        "true, true, REBUILD_PROTECTED",
        "true, false, REBUILD_PROTECTED",
        "false, true, REBUILD_PROTECTED"
    })
    void aChangedSpecSparesTheDataIfItHadOrHasProtection(boolean before, boolean after, DeleteReason reason) {
        assertThat(lost("protect: " + before)
                        .apply("size: large, protect: " + after)
                        .warrant())
                .isEqualTo(reason);
    }

    @Test
    void anInstanceThatShowsAgainEndsTheRebuildThatWasAskedFor() {
        Story story = lost("").retry();
        assertThat(story.warrant()).isEqualTo(DeleteReason.REBUILD);

        story.add(new Report.InstanceFound(story.token(), BACK, List.of())).fail(Activity.RUN, Outcome.EXISTS);

        assertThat(story.warrant()).isNull();
    }

    @Test
    void whatProtectionSparedIsWarnedOfAndGoesWithTheMachine() {
        Story story = lost("protect: true");
        String first = story.token();
        story.add(new Report.DriftObserved(first, BACK, List.of(new Warning(Warning.LEFTOVERS, "A disk.")), Map.of()));
        story.retry().close(Report.Closure.LOST).start().created().succeed();
        assertThat(story.status().warnings())
                .singleElement()
                .matches(warning -> warning.message().startsWith("A disk."));

        story.apply("").destroy().close(Report.Closure.DELETED);

        assertThat(story.counts(new Report.MachineDestroyed())).isFalse();
        assertThat(story.machine().attempt().token()).isEqualTo(first);
        assertThat(story.warrant()).isEqualTo(DeleteReason.DESTROY);
        story.add(new Report.AttemptClosed(first, Report.Closure.DELETED)).add(new Report.MachineDestroyed());
    }

    @Test
    void anInstanceThatShowsAfterItsRebuildIsSweptOnlyIfTheMachineIsNotProtected() {
        Story story = lost("").retry();
        ClosedAttempt closed = ClosedAttempt.of(story.machine());
        story.close(Report.Closure.LOST);

        assertThat(Warrant.forLatecomer(closed, story.machine())).isPresent();
        assertThat(Warrant.forLatecomer(closed, story.apply("protect: true").machine()))
                .isEmpty();
        assertThat(Warrant.forLatecomer(
                        ClosedAttempt.of(lost("protect: true").retry().machine()), null))
                .isEmpty();
    }

    @Test
    void anAttemptThatTheFirstReleaseClosedUnaskedIsReadAndNeverSwept() {
        Story story = lost("");
        ClosedAttempt closed = ClosedAttempt.of(story.machine());

        assertThat(story.close(Report.Closure.DELETED).retry().start().machine().attempts())
                .isEqualTo(2);
        assertThat(Warrant.forLatecomer(closed, null)).isEmpty();
    }

    @Test
    void anAttemptThatTheFirstReleaseStoredAsCondemnedUnaskedIsOnlyLost() {
        Story story = lost("");
        ObjectNode stored = Json.read(Json.write(story.journal), ObjectNode.class);
        stored.withObject("/machine").remove("obstacle");
        stored.withObject("/machine/attempt").put("stage", "condemned");

        assertThat(OlderJournals.upgrade(Json.read(stored.toString(), Journal.class)))
                .isEqualTo(story.journal);
    }

    @Test
    void aSweepsDeleteIsInTheHistoryOfADestroyedMachine() {
        Story story = new Story("").destroy().add(new Report.MachineDestroyed());
        Machine before = story.machine();

        story.add(new Report.DeleteStarted("token-0", "i-9", DeleteReason.NEVER_PROVISIONED, true));

        assertThat(story.machine()).isEqualTo(before);
        assertThat(HistoryEntry.of(story.events.get(3), 3, before).summary())
                .contains("Deleting instance i-9", "sweep", "before it was provisioned");
    }
}
