package io.muster.status.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.status.AvailabilityRecord.Step;
import io.muster.status.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class AvailabilityPlotTest {
    @Test
    void numbersHoldUntilTheNextChangeAndAShortDipShows() {
        AvailabilityPlot plot = plot(new Step(57, 6, 6, 5, 7), new Step(-1, 6, 6, 6, 6), new Step(58, 3, 3, 3, 3));

        assertThat(plot.columns()).hasSize(60);
        assertThat(plot.columns().subList(56, 60))
                .extracting(column -> column.tone() + ": " + column.title())
                .containsExactly(
                        "good: 6 of 6 available from 10:04",
                        "held: 5 to 7 of 6 available from 10:05",
                        "good: 3 to 6 of 3 available from 10:06",
                        "good: 3 of 3 available from 10:07");
        assertThat(plot.height()).isEqualTo(8);
    }

    @Test
    void aNewPoolBeginsAtItsFirstStatusAndTheScaleReachesItsCount() {
        AvailabilityPlot plot = plot(new Step(58, 10, 1, 0, 1), new Step(60, 99, 0, 0, 0));

        assertThat(plot.countLine()).isEqualTo("M580 10h10L590 10h10");
        assertThat(plot.height()).isEqualTo(10);
        assertThat(plot().countLine()).isEmpty();
    }

    static AvailabilityPlot plot(Step... changes) {
        return AvailabilityPlot.of(TimeRange.HOUR, Plot.startOf(TimeRange.HOUR, Samples.NOW), List.of(changes));
    }
}
