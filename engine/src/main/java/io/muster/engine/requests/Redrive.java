package io.muster.engine.requests;

import io.muster.core.access.AccessFile;
import io.muster.core.access.Rights;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.api.Replay;
import io.muster.core.api.Replayed;
import io.muster.core.api.Reply;
import io.muster.core.event.Cause;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Documents;
import io.muster.core.files.Node;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.engine.Engine;
import io.muster.engine.log.DeadLetters;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Obeys the requests among the dead letters that can be obeyed now, and that nothing has overtaken. */
public final class Redrive {
    private final Engine engine;
    private final Intake intake;
    private final Supplier<AccessFile> access;
    /** A replay holds all its letters in memory. */
    private final Semaphore turn = new Semaphore(1);

    Redrive(Engine engine, Intake intake, Supplier<AccessFile> access) {
        this.access = access;
        this.engine = engine;
        this.intake = intake;
    }

    public Replayed run(Replay replay, String actor, Rights rights) {
        rights.requireUnlimited("Redriving dead letters");
        if (!turn.tryAcquire()) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "Another replay is reading the dead letters. Nothing was changed; try again.");
        }
        try {
            Replayed replayed = runAlone(replay);
            if (!replay.dryRun()) {
                intake.audit().accepted(actor, "redrive", replayed.machines(), Stream.empty());
            }
            return replayed;
        } finally {
            turn.release();
        }
    }

    private Replayed runAlone(Replay replay) {
        List<DeadLetters.Stored> letters = new ArrayList<>(engine.deadLetters().read(replay.since()));
        // Newest first, so that of two letters about one name the later wish wins.
        Collections.reverse(letters);
        Round round = new Round(replay, intake.currentReader());
        letters.forEach(round::redrive);
        Collections.reverse(round.outcomes);
        return Replayed.of(replay.dryRun(), round.receipts, round.outcomes);
    }

    private final class Round {
        final List<Receipt> receipts = new ArrayList<>();
        final List<Replayed.Letter> outcomes = new ArrayList<>();

        private final Replay replay;
        private final RequestReader reader;
        private final Set<String> namedLater = new HashSet<>();

        Round(Replay replay, RequestReader reader) {
            this.replay = replay;
            this.reader = reader;
        }

        void redrive(DeadLetters.Stored letter) {
            String requestId = null;
            String refusal = null;
            boolean meant = replay.account() == null;
            try {
                if (letter.requestOffset() == null) {
                    throw Problem.Kind.CONFLICT.exception("It did not come from " + Topic.REQUESTS.id() + ".");
                }
                // A later destroy of the same name may have been purged, and could no longer overtake it.
                if (engine.keepHistory() != null
                        && letter.at()
                                .isBefore(engine.keepHistory()
                                        .horizon(engine.clock().instant()))) {
                    throw Problem.Kind.CONFLICT.exception("It is older than the history that is kept.");
                }
                List<Node> documents = Documents.parse(letter.value());
                requestId = RequestReader.requestId(documents).orElse(null);
                Request request = reader.read(documents);
                meant |= request instanceof Request.Apply apply
                        && Stream.concat(
                                        apply.machines().stream().map(Request.Wanted::spec),
                                        apply.pools().stream().flatMap(pool -> pool.spec().entries().stream()))
                                .anyMatch(spec -> spec.account().equals(replay.account()));
                if (request instanceof Request.Claim) {
                    throw Problem.Kind.CONFLICT.exception(
                            "A claim is not redriven, since its sender no longer waits for the machine.");
                }
                Optional<String> overtaken = overtakenName(request);
                if (meant && overtaken.isPresent()) {
                    throw Problem.Kind.CONFLICT.exception(
                            "A later dead letter is about " + PoolNames.describe(overtaken.get()) + " too.");
                }
                if (meant && replay.upTo() != null && letter.offset() > replay.upTo()) {
                    throw Problem.Kind.CONFLICT.exception(
                            "It came after letter " + replay.upTo() + ", the last that was meant.");
                }
                if (meant) {
                    // It gets the rights of the topic that it came on, and not those of whoever redrives it.
                    Rights rights = access.get().rightsOfTopic(Topic.REQUESTS.id());
                    obey(
                            request,
                            rights.cause(Topic.DEAD_LETTERS.id(), requestId, letter.requestOffset()),
                            rights,
                            letter);
                }
            } catch (BadInputException | ProblemException e) {
                refusal = e.getMessage();
            }
            if (meant) {
                outcomes.add(new Replayed.Letter(
                        letter.offset(), letter.at(), requestId, letter.reason(), refusal == null, refusal));
            }
        }

        /** A later letter counts even if it is refused again: an apply must not outlive the destroy that followed it. */
        private Optional<String> overtakenName(Request request) {
            List<String> names = intake.names(request);
            Optional<String> overtaken =
                    names.stream().filter(namedLater::contains).findFirst();
            if (!(request instanceof Request.Retry || request instanceof Request.Ready)) {
                namedLater.addAll(names);
            }
            return overtaken;
        }

        private void obey(Request request, Cause cause, Rights rights, DeadLetters.Stored letter) {
            receipts.addAll(engine.store().call(() -> {
                Reply reply = intake.write(
                        request,
                        cause,
                        rights,
                        replay.dryRun(),
                        (writer, journal) -> writer.requireNothingSince(journal, letter.at()));
                if (!replay.dryRun()) {

                    engine.outbox()
                            .post(List.of(new OutboxMessage(
                                    Topic.REPLIES,
                                    cause.requestId(),
                                    reply,
                                    "Reply",
                                    "redriven/" + letter.offset(),
                                    engine.clock().instant())));
                }
                return reply.machines();
            }));
        }
    }
}
