package io.muster.core.text;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 500ms}, {@code 90s}, {@code 1h30m}, {@code 2d}. */
public final class Durations {
    private static final Pattern FORM =
            Pattern.compile("(?:(\\d{1,4})d)?(?:(\\d{1,5})h)?(?:(\\d{1,7})m(?!s))?(?:(\\d{1,9})s)?(?:(\\d{1,9})ms)?");
    private static final List<Unit> UNITS = List.of(
            new Unit("d", 86_400_000),
            new Unit("h", 3_600_000),
            new Unit("m", 60_000),
            new Unit("s", 1000),
            new Unit("ms", 1));

    private record Unit(String symbol, long millis) {}

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        Matcher parts = FORM.matcher(text.replace(" ", "").toLowerCase(Locale.ROOT));
        if (text.isBlank() || !parts.matches()) {
            return Optional.empty();
        }
        long millis = 0;
        for (int i = 0; i < UNITS.size(); i++) {
            String amount = parts.group(i + 1);
            millis += amount == null ? 0 : Long.parseLong(amount) * UNITS.get(i).millis();
        }
        return Optional.of(Duration.ofMillis(millis));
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

    public static Duration shorter(Duration a, Duration b) {
        return a.compareTo(b) <= 0 ? a : b;
    }

    public static Duration longer(Duration a, Duration b) {
        return a.compareTo(b) >= 0 ? a : b;
    }
}
