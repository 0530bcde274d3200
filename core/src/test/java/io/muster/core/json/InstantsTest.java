package io.muster.core.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstantsTest {
    @Test
    void itWritesAndReadsAsJavaDoes() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            Instant instant = Instant.ofEpochSecond(
                    random.nextLong(-1_000_000_000L, 260_000_000_000L),
                    List.of(0, random.nextInt(1000) * 1_000_000, random.nextInt(1_000_000_000))
                            .get(i % 3));

            assertThat(Json.write(instant)).isEqualTo('"' + instant.toString() + '"');
            assertThat(Json.read('"' + instant.toString() + '"', Instant.class)).isEqualTo(instant);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2030-01-01T01:00:00+01:00", "2030-01-01T00:00:00.000000Z", "2029-12-31T24:00:00Z"})
    void otherFormsAreStillRead(String text) {
        assertThat(Json.read('"' + text + '"', Instant.class)).isEqualTo("2030-01-01T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030-02-30T00:00:00Z",
                "2030-01-01 00:00:00Z",
                "2030-01-01T00:00:+1Z",
                "2030-01-01T00:00:00.00xZ"
            })
    void whatIsNoTimeIsRefused(String text) {
        assertThatThrownBy(() -> Json.read('"' + text + '"', Instant.class)).isInstanceOf(UncheckedIOException.class);
    }
}
