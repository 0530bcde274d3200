package io.muster.request.console;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.text.Durations;
import io.muster.engine.log.DeadLetters;
import io.muster.web.PageRequest;
import io.muster.web.PageRequest.Letters;
import io.muster.web.Query;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Lists the dead letters for their page, since Kafka's access rules let only this service read them. */
@Singleton
class DeadLetterReader {
    private static final int SHOWN = 100;
    private static final Duration LONGEST = Duration.ofDays(14);
    private static final Duration TURN_WAIT = Duration.ofSeconds(5);

    /** Reading holds all the letters in memory, so one reader goes at a time. */
    private final Semaphore turn = new Semaphore(1);

    private final DeadLetters deadLetters;
    private final InstantSource clock;

    DeadLetterReader(DeadLetters deadLetters, InstantSource clock) {
        this.deadLetters = deadLetters;
        this.clock = clock;
    }

    /** Those of the time that the parameter {@code last} names, or null if they are too many. */
    @Nullable
    Letters read(Map<String, List<String>> query) {
        Duration last = Durations.parse(Query.passingOverOthers(query, "last").text("last"))
                .orElse(LONGEST);
        awaitTurn();
        try {
            List<DeadLetters.Stored> all = deadLetters.read(clock.instant().minus(Durations.shorter(last, LONGEST)));
            return new Letters(
                    all.size(),
                    all.stream()
                            .sorted(Comparator.comparingLong(DeadLetters.Stored::offset)
                                    .reversed())
                            .limit(SHOWN)
                            .map(letter -> new PageRequest.Letter(
                                    letter.offset(),
                                    letter.at(),
                                    letter.reason(),
                                    letter.requestOffset() != null,
                                    letter.value().length))
                            .toList());
        } catch (ProblemException tooMany) {
            return null;
        } finally {
            turn.release();
        }
    }

    private void awaitTurn() {
        try {
            if (turn.tryAcquire(TURN_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw Problem.Kind.UNAVAILABLE.exception("Somebody else is reading the dead letters. Try again.");
    }
}
