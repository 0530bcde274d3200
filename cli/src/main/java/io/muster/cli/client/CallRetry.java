package io.muster.cli.client;

import io.muster.cli.client.UnavailableException.Reach;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Sends a call again while the server cannot take it, no sooner than its {@code Retry-After}, and not for ever. */
record CallRetry(Sleeper time, Consumer<String> notices) {
    private static final int MOST_TRIES = 6;
    private static final Duration FIRST_DELAY = Duration.ofMillis(500);
    private static final Duration LONGEST_TOTAL = Duration.ofMinutes(2);

    /** A person waits for a read, so it is repeated only if the server asks for that. */
    <T> T read(Supplier<T> call) {
        return repeat(call, failure -> failure.retryAfter().isPresent() || failure.reach() == Reach.TURNED_AWAY, "");
    }

    /** For a write whose every try carries the same key, so that the server obeys at most one of them. */
    <T> T write(Supplier<T> call) {
        return keyed(call, "; the request may have been accepted, and is safe to repeat");
    }

    /** The same, for a write that would take effect twice if a person ran the command again, under a new key. */
    <T> T writeCumulative(Supplier<T> call) {
        return keyed(call, "; it may have been done, so look before you repeat it");
    }

    /** For a write that must not be obeyed twice. */
    <T> T writeOnce(Supplier<T> call) {
        try {
            return repeat(call, failure -> failure.reach() == Reach.TURNED_AWAY, "");
        } catch (UnavailableException failure) {
            throw failure.reach() == Reach.UNKNOWN
                    ? new CommandException(failure.getMessage() + " (it may have been done; look before you repeat it)")
                    : failure;
        }
    }

    private <T> T keyed(Supplier<T> call, String doubt) {
        return repeat(call, failure -> failure.reach() != Reach.NO_CONNECTION, doubt);
    }

    private <T> T repeat(Supplier<T> call, Predicate<UnavailableException> repeatable, String doubt) {
        Instant deadline = time.now().plus(LONGEST_TOTAL);
        Duration backoff = FIRST_DELAY;
        boolean mayHaveLanded = false;
        for (int tries = 1; ; tries++) {
            try {
                return call.get();
            } catch (UnavailableException failure) {
                // If a keyed write may have landed, a server that has gone is worth waiting for, to find out.
                if (!repeatable.test(failure) && !(mayHaveLanded && !doubt.isEmpty())) {
                    throw failure;
                }
                mayHaveLanded |= failure.reach() == Reach.UNKNOWN;
                Duration delay = failure.retryAfter()
                        .map(asked -> Durations.longer(asked, FIRST_DELAY))
                        .orElse(backoff);
                if (tries == MOST_TRIES || time.now().plus(delay).isAfter(deadline)) {
                    String why = tries == MOST_TRIES
                            ? "tried " + tries + " times"
                            : "it asks to wait " + Durations.format(delay);
                    throw new UnavailableException(
                            failure.getMessage() + " (" + why + (mayHaveLanded ? doubt : "") + ")",
                            failure.reach(),
                            delay);
                }
                if (tries == 1 && failure.retryAfter().isPresent()) {
                    notices.accept(failure.getMessage() + " (trying again in " + Durations.format(delay) + ")");
                }
                time.sleep(delay);
                backoff = backoff.multipliedBy(2);
            }
        }
    }
}
