package io.muster.request.console;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.engine.log.DeadLetters;
import io.muster.web.console.Visit;
import io.muster.web.console.Window;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The dead letters, without their content. */
@Singleton
class LetterList {
    private static final int SHOWN = 100;
    private static final Duration TURN_WAIT = Duration.ofSeconds(5);

    /** Reading holds all the letters in memory, so one reader goes at a time. */
    private final Semaphore turn = new Semaphore(1);

    private final DeadLetters deadLetters;
    private final InstantSource clock;

    LetterList(DeadLetters deadLetters, InstantSource clock) {
        this.deadLetters = deadLetters;
        this.clock = clock;
    }

    Visit addTo(Visit visit, Window window) {
        awaitTurn();
        try {
            List<DeadLetters.Stored> all = deadLetters.read(clock.instant().minus(window.length()));
            return visit.with(new Visit.Letters(
                    all.size(),
                    all.stream()
                            .sorted(Comparator.comparingLong(DeadLetters.Stored::offset)
                                    .reversed())
                            .limit(SHOWN)
                            .map(letter -> new Visit.Letter(
                                    letter.offset(),
                                    letter.at(),
                                    letter.reason(),
                                    letter.requestOffset() != null,
                                    letter.value().length))
                            .toList()));
        } catch (ProblemException tooMany) {
            return visit.with(new Visit.Notice(false, "Too many to list", "Choose a shorter time."));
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
