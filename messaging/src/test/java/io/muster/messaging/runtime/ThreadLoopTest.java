package io.muster.messaging.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadLoopTest {
    @ParameterizedTest
    @CsvSource({
        "0, 7300, 0",
        "999, 7300, 999",
        "1000, 7000, 1000",
        "1000, 7300, 700",
        "1000, 7999, 500",
        "5200, 7100, 4900"
    })
    void aLongRestEndsOnAFullSecondIfThatCostsHalfASecondAtMost(long wanted, long now, long rest) {
        assertThat(ThreadLoop.millisToRest(Duration.ofMillis(wanted), now)).isEqualTo(rest);
    }
}
