package io.muster.status.console;

import io.muster.core.diagnosis.Category;
import io.muster.core.text.Durations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Failures by category over time, as stacked columns. One unit of height is one failure. */
public record Plot(TimeRange range, Instant start, List<Count> counts) {
    static final int COLUMN_WIDTH = 10;

    /** The failures of one category in one step of the range. */
    public record Count(int step, Category category, int failures) {}

    public record Block(int x, int y, int height, String category, String title) {}

    public record Total(String category, int failures) {}

    /** Where the range begins if it is to end with the step that {@code now} is in. */
    static Instant startOf(TimeRange range, Instant now) {
        long step = range.step().toSeconds();
        return Instant.ofEpochSecond((now.getEpochSecond() / step + 1) * step).minus(range.length());
    }

    public int width() {
        return range.steps() * COLUMN_WIDTH;
    }

    public int height() {
        return heightFor(
                counts.stream()
                        .collect(Collectors.groupingBy(Count::step, Collectors.summingInt(Count::failures)))
                        .values()
                        .stream()
                        .max(Integer::compare)
                        .orElse(0));
    }

    public int middle() {
        return height() / 2;
    }

    public List<Block> blocks() {
        int height = height();
        Map<Integer, Integer> stacked = new HashMap<>();
        List<Block> blocks = new ArrayList<>();
        for (Count count :
                counts.stream().sorted(Comparator.comparing(Count::category)).toList()) {
            int top = stacked.merge(count.step(), count.failures(), Integer::sum);
            String title =
                    count.failures() + " " + count.category().id() + " from " + range.labelOfStep(start, count.step());
            blocks.add(new Block(
                    count.step() * COLUMN_WIDTH + 1,
                    height - top,
                    count.failures(),
                    count.category().id(),
                    title));
        }
        return blocks;
    }

    public List<Total> totals() {
        Map<Category, Integer> totals = new EnumMap<>(Category.class);
        counts.forEach(count -> totals.merge(count.category(), count.failures(), Integer::sum));
        return totals.entrySet().stream()
                .map(each -> new Total(each.getKey().id(), each.getValue()))
                .toList();
    }

    public int total() {
        return counts.stream().mapToInt(Count::failures).sum();
    }

    public String step() {
        return Durations.format(range.step());
    }

    public List<String> labels() {
        return range.labels(start);
    }

    /** A round number that halves evenly, at or above the highest column. */
    static int heightFor(int highest) {
        int unit =
                2 * (int) Math.pow(10, Math.max(0, String.valueOf(highest / 2).length() - 1));
        return Math.max(1, (highest + unit - 1) / unit) * unit;
    }
}
