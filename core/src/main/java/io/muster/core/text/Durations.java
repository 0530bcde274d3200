package io.muster.core.text;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Durations as people write them: {@code 500ms}, {@code 90s}, {@code 1h30m}, {@code 2d}. */
public final class Durations {
    private static final Duration LONGEST = Duration.ofDays(10_000);

    /** A capital M is left out, since it may mean months. */
    private static final Pattern FORM = Pattern.compile(Stream.of("[dD]", "[hH]", "m(?![sS])", "[sS]", "(?i:ms)")
            .map(unit -> "(?:(\\d{1,9}) ?" + unit + " ?)?")
            .collect(joining()));

    private static final List<Unit> UNITS = List.of(
            new Unit("d", 86_400_000),
            new Unit("h", 3_600_000),
            new Unit("m", 60_000),
            new Unit("s", 1000),
            new Unit("ms", 1));

    private record Unit(String symbol, long millis) {}

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (text.isBlank() || !parts.matches()) {
            return Optional.empty();
        }
        long millis = 0;
        for (int i = 0; i < UNITS.size(); i++) {
            String amount = parts.group(i + 1);
            millis += amount == null ? 0 : Long.parseLong(amount) * UNITS.get(i).millis();
        }
        return Optional.of(Duration.ofMillis(millis)).filter(total -> total.compareTo(LONGEST) <= 0);
    }

    public static String format(Duration duration) {
        StringBuilder text = new StringBuilder();
        long rest = duration.toMillis();
        for (Unit unit : UNITS) {
            if (rest >= unit.millis()) {
                text.append(rest / unit.millis()).append(unit.symbol());
                rest %= unit.millis();
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }

    public static Duration within(Duration wanted, Duration shortest, Duration longest) {
        return shorter(longer(wanted, shortest), longest);
    }

    public static Duration shorter(Duration a, Duration b) {
        return a.compareTo(b) <= 0 ? a : b;
    }

    public static Duration longer(Duration a, Duration b) {
        return a.compareTo(b) >= 0 ? a : b;
    }
}
