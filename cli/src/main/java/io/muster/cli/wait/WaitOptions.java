package io.muster.cli.wait;

import io.muster.core.text.Durations;
import io.muster.core.text.Texts;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

public final class WaitOptions {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);

    @Option(names = "--wait", description = "Show progress until it is done, or has failed.")
    private boolean wait;

    @Option(
            names = "--timeout",
            paramLabel = "T",
            converter = DurationConverter.class,
            description = "Wait at most this long, such as 90s or 1h (default 10m). It cancels nothing.")
    private @Nullable Duration timeout;

    public boolean isWanted() {
        return wait || timeout != null;
    }

    public Duration timeout() {
        return Objects.requireNonNullElse(timeout, DEFAULT_TIMEOUT);
    }

    public static final class DurationConverter implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Durations.parse(text)
                    .orElseThrow(() ->
                            new TypeConversionException(Texts.quoted(text) + " is not a duration such as 90s or 10m"));
        }
    }
}
