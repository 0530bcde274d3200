package io.muster.status.console;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.muster.core.text.Durations;
import io.muster.status.AvailabilityRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A pool's available members over time, against its count. One unit of height is one member. */
public record AvailabilityPlot(TimeRange range, Instant start, List<Column> columns) {
    /** One step of the range: the fewest and the most that were available in it, and the count at its end. */
    public record Column(int x, int fewest, int most, int wanted, String from) {
        public String tone() {
            return fewest < wanted ? "held" : "good";
        }

        public String title() {
            return (fewest == most ? "" : fewest + " to ") + most + " of " + wanted + " available from " + from;
        }
    }

    /** A step without a change is as the one before it ended. There is no column before the pool's first status. */
    static AvailabilityPlot of(TimeRange range, Instant start, List<AvailabilityRecord.Step> changes) {
        Map<Integer, AvailabilityRecord.Step> byIndex =
                changes.stream().collect(toMap(AvailabilityRecord.Step::index, Function.identity()));
        List<Column> columns = new ArrayList<>();
        AvailabilityRecord.Step last = byIndex.get(-1);
        for (int i = 0; i < range.steps(); i++) {
            AvailabilityRecord.Step change = byIndex.get(i);
            IntSummaryStatistics available = IntStream.concat(
                            Stream.ofNullable(last).mapToInt(AvailabilityRecord.Step::available),
                            Stream.ofNullable(change).flatMapToInt(step -> IntStream.of(step.fewest(), step.most())))
                    .summaryStatistics();
            last = change == null ? last : change;
            if (last != null) {
                columns.add(new Column(
                        i * Plot.COLUMN_WIDTH,
                        available.getMin(),
                        available.getMax(),
                        last.wanted(),
                        range.labelOfStep(start, i)));
            }
        }
        return new AvailabilityPlot(range, start, columns);
    }

    public int width() {
        return range.steps() * Plot.COLUMN_WIDTH;
    }

    public int height() {
        return Plot.heightFor(columns.stream()
                .mapToInt(column -> Math.max(column.most(), column.wanted()))
                .max()
                .orElse(0));
    }

    public int middle() {
        return height() / 2;
    }

    /** The count, as an SVG path whose y grows upwards. */
    public String countLine() {
        return columns.stream()
                .map(column -> column.x() + " " + column.wanted() + "h" + Plot.COLUMN_WIDTH)
                .collect(joining("L", columns.isEmpty() ? "" : "M", ""));
    }

    public String step() {
        return Durations.format(range.step());
    }

    public List<String> labels() {
        return range.labels(start);
    }
}
