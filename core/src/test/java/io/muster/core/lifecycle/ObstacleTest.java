package io.muster.core.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.Samples;
import io.muster.core.Story;
import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import org.junit.jupiter.api.Test;

class ObstacleTest {
    private static final CloudError REFUSAL = CloudError.of(Operation.CREATE, 403, null, "No room");

    private final Story story = new Story("");

    @Test
    void aHoldKeepsItsMachineAndItsAgeThroughEveryProbe() {
        story.refused(REFUSAL).add(story.suspension());
        MachineStatus.Obstacle first = story.status().obstacle();

        for (int probe = 0; probe < 3; probe++) {
            story.now = story.now.plusSeconds(60);
            assertThat(story.start().status().obstacle()).isEqualTo(first);
            story.fail(Activity.CREATE, Outcome.NONE, REFUSAL)
                    .close(Report.Closure.REFUSED)
                    .add(story.suspension());
            assertThat(story.status().obstacle()).isEqualTo(first);
        }
        assertThat(first.since()).isEqualTo(Samples.START);
        assertThat(story.start().created().status().obstacle()).isNull();
    }

    @Test
    void aBuildThatFailedLastTimeIsNotOutOfTheWayUntilItHasSucceeded() {
        story.start()
                .created()
                .fail(Activity.BUILD, Outcome.EXISTS)
                .add(story.suspension())
                .close(Report.Closure.DELETED);

        assertThat(story.start().created().status().obstacle()).isNotNull();
        assertThat(story.succeed().status().obstacle()).isNull();
    }

    @Test
    void aFailureOutlastsARetryButNotANewSpec() {
        story.refused(REFUSAL).add(story.abandonment()).retry();

        assertThat(story.status().obstacle().error().message()).isEqualTo("No room");
        assertThat(story.apply("size: large").status().obstacle()).isNull();
    }
}
