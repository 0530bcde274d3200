package io.muster.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "90s, PT90S",
        "1h30m, PT90M",
        "1 h 30 m, PT90M",
        "2D, PT48H",
        "500ms, PT0.5S",
        "1m5ms, PT60.005S",
        "10000d, PT240000H"
    })
    void aDurationIsNumbersWithTheirUnits(String text, Duration meant) {
        assertThat(Durations.parse(text)).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " ", "30", "m", "-5s", "1.5h", "1,5h", "1 5m", "1M", "5m s", "30m1h", "1:30", "10000d1ms"})
    void whatCouldMeanSeveralThingsOrNothingIsRefused(String text) {
        assertThat(Durations.parse(text)).isEmpty();
    }

    @Property
    void whatIsFormattedIsReadBack(@ForAll @LongRange(max = 864_000_000_000L) long millis) {
        assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).contains(Duration.ofMillis(millis));
    }

    @Property
    void partsAddUp(
            @ForAll @IntRange(max = 9999) int hours,
            @ForAll @IntRange(max = 9999) int minutes,
            @ForAll @IntRange(max = 9999) int millis) {
        assertThat(Durations.parse(hours + "h " + minutes + "m" + millis + "ms"))
                .contains(Duration.ofHours(hours).plusMinutes(minutes).plusMillis(millis));
    }

    @Property(tries = 5000)
    void whatIsReadCanBeWrittenAndReadAgain(
            @ForAll @Chars({'0', '1', '9', '9', 'd', 'h', 'm', 's', ' '}) @StringLength(max = 12) String text) {
        Durations.parse(text)
                .ifPresent(read ->
                        assertThat(Durations.parse(Durations.format(read))).contains(read));
    }
}
