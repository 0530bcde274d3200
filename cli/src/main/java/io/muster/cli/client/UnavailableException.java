package io.muster.cli.client;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The server gave no answer, or said that it cannot answer now. The same call may work later. */
public final class UnavailableException extends CommandException {
    private final Reach reach;
    private final @Nullable Duration retryAfter;

    /** How far the call got. */
    enum Reach {
        NO_CONNECTION,
        /** A 429: the server did nothing. */
        TURNED_AWAY,
        /** The server may have acted on it. */
        UNKNOWN
    }

    UnavailableException(String message, Reach reach, @Nullable Duration retryAfter) {
        super(message);
        this.reach = reach;
        this.retryAfter = retryAfter;
    }

    /** How long the server asked to be left alone, if it did. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    Reach reach() {
        return reach;
    }
}
