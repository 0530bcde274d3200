package io.muster.messaging.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StallTimerTest {
    private final StallTimer<String> standstill = new StallTimer<>();

    private long secondsAt(int second, Map<String, Long> heads) {
        return standstill.after(heads, Instant.ofEpochSecond(second)).toSeconds();
    }

    @Test
    void oneStuckQueueShowsThoughAnotherMoves() {
        secondsAt(0, Map.of("stuck", 7000L, "busy", 1L));

        assertThat(secondsAt(90, Map.of("stuck", 7000L, "busy", 2L))).isEqualTo(90);
        assertThat(secondsAt(95, Map.of("stuck", 7001L, "busy", 2L))).isEqualTo(5);
    }

    @Test
    void theTimeThatAQueueWasEmptyDoesNotCount() {
        secondsAt(0, Map.of("quiet", 7L));

        assertThat(secondsAt(10, Map.of())).isZero();
        assertThat(secondsAt(900, Map.of("quiet", 7L))).isZero();
    }
}
