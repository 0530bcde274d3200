package io.muster.engine.log;

/** The log did not answer. Waiting mends that. */
public final class LogUnavailableException extends RuntimeException {
    public LogUnavailableException(String reason) {
        super("Kafka is unavailable: " + reason);
    }

    public LogUnavailableException(Throwable cause) {
        super("Kafka is unavailable: " + cause, cause);
    }
}
