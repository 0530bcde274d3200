package io.muster.core.text;

import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Times as people give them. */
public final class PastTimes {
    public static final String EXPECTED = "a duration such as 2h, a date, or a time such as 2030-01-31T08:00:00Z";

    private PastTimes() {}

    /** A duration counts back from {@code now}, and a date begins at midnight in UTC. */
    public static Optional<Instant> parse(String text, Instant now) {
        try {
            return Durations.parse(text)
                    .map(now::minus)
                    .or(() -> Optional.of(
                            text.contains("T")
                                    ? OffsetDateTime.parse(text).toInstant()
                                    : LocalDate.parse(text)
                                            .atStartOfDay(ZoneOffset.UTC)
                                            .toInstant()));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
