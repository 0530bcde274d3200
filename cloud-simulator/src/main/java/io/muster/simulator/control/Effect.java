package io.muster.simulator.control;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.util.Map;

/** What a fault does to a call. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Effect {
    /** Answers without acting. The content type is JSON unless a header says otherwise. */
    record Answer(int status, Map<String, String> headers, String body) implements Effect {
        public Answer {
            checkStatus(status);
            headers.forEach((name, value) -> {
                if (!name.matches("[\\w-]+") || !value.matches("[ -~]*")) {
                    throw new IllegalArgumentException("Header " + name + " must be printable ASCII on one line");
                }
            });
        }

        public Answer(int status, String body) {
            this(status, Map.of(), body);
        }
    }

    /** Acts, but a gateway gives up and answers with its own HTML page and this status. */
    record GatewayError(int status) implements Effect {
        public GatewayError {
            checkStatus(status);
        }
    }

    /** Answers 200 with a proxy's HTML page, without acting. */
    record HtmlPage() implements Effect {}

    /** Acts, then closes the connection without a reply. */
    record LoseReply() implements Effect {}

    /** Closes the connection at once, and acts when the simulator's clock has moved on by the delay. */
    record LandLate(Duration delay) implements Effect {
        public LandLate {
            checkDelay(delay);
        }
    }

    /** Acts at once, and replies after the delay in real time. */
    record DelayReply(Duration delay) implements Effect {
        public DelayReply {
            checkDelay(delay);
        }
    }

    /** Acts, then sends a 200 whose body never ends. */
    record EndlessReply() implements Effect {}

    /** Accepts a create as usual; the build then fails with this message. */
    record FailBuild(String message) implements Effect {}

    private static void checkStatus(int status) {
        if (status < 200 || status > 599) {
            throw new IllegalArgumentException("status must be from 200 to 599, not " + status);
        }
    }

    private static void checkDelay(Duration delay) {
        if (delay.isNegative() || delay.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("delay must be from zero to a day, not " + delay);
        }
    }
}
