package io.muster.provisioner.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PacerTest {
    @Test
    void turnsAreEvenlySpacedAndIdleTimeBuysNoBurst() {
        Pacer pacer = new Pacer(4, 0);
        long later = Duration.ofMinutes(1).toNanos();

        assertThat(Stream.of(0L, 0L, 0L, later, later).map(pacer::reserve).map(Duration::toMillis))
                .containsExactly(0L, 250L, 500L, 0L, 250L);
    }
}
