package io.muster.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextsTest {
    @Test
    void aSentenceGetsAFullStopOnlyIfItHasNoEnd() {
        assertThat(Stream.of("No", "No.", "Did you mean `base`?", "").map(Texts::sentence))
                .containsExactly("No.", "No.", "Did you mean `base`?", "");
    }
}
