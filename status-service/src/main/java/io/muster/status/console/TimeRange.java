package io.muster.status.console;

import static java.util.stream.Collectors.joining;

import io.muster.core.api.Problem;
import io.muster.web.Query;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How far back a page looks. Each divides into a multiple of six steps, for the plot's labels. */
public enum TimeRange {
    QUARTER_HOUR("15m", Duration.ofMinutes(15), Duration.ofSeconds(10)),
    HOUR("1h", Duration.ofHours(1), Duration.ofMinutes(1)),
    SIX_HOURS("6h", Duration.ofHours(6), Duration.ofMinutes(5)),
    DAY("24h", Duration.ofDays(1), Duration.ofMinutes(30)),
    TWO_WEEKS("14d", Duration.ofDays(14), Duration.ofHours(8));

    private static final int LABELS = 6;

    private final String id;
    private final Duration length;
    private final Duration step;

    TimeRange(String id, Duration length, Duration step) {
        this.id = id;
        this.length = length;
        this.step = step;
    }

    /** The one that the parameter {@code last} names. */
    public static TimeRange of(Map<String, List<String>> parameters, TimeRange otherwise) {
        String text = Query.passingOverOthers(parameters, "last").text("last");
        return text.isEmpty()
                ? otherwise
                : Stream.of(values())
                        .filter(range -> range.id.equals(text))
                        .findFirst()
                        .orElseThrow(() -> Problem.Kind.BAD_REQUEST.exception("`last` must be one of "
                                + Stream.of(values()).map(TimeRange::id).collect(joining(", "))));
    }

    public String id() {
        return id;
    }

    public Duration length() {
        return length;
    }

    public Duration step() {
        return step;
    }

    int steps() {
        return (int) length.dividedBy(step);
    }

    /** For a plot's axis, from its start to its end. */
    List<String> labels(Instant start) {
        return IntStream.rangeClosed(0, LABELS)
                .mapToObj(i -> label(start.plus(length.multipliedBy(i).dividedBy(LABELS))))
                .toList();
    }

    String labelOfStep(Instant start, int index) {
        return label(start.plus(step.multipliedBy(index)));
    }

    private String label(Instant at) {
        String pattern = this == TWO_WEEKS ? "d MMM HH:mm" : this == QUARTER_HOUR ? "HH:mm:ss" : "HH:mm";
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(at.atOffset(ZoneOffset.UTC));
    }

    public List<TimeRange> choices() {
        return List.of(values());
    }
}
