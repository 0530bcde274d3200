package io.muster.engine.requests;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.access.AccessFile;
import io.muster.core.access.Rights;
import io.muster.core.api.AuditSubject;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Reply;
import io.muster.core.event.Cause;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Documents;
import io.muster.core.files.Node;
import io.muster.core.json.Json;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.wishes.Precondition;
import io.muster.engine.Engine;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxMessage;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers each record of {@code muster.requests}, or of a team's own topic, on {@code muster.replies}. A refused one also goes to the dead letters. */
record RequestsReader(Engine engine, Intake intake, Supplier<AccessFile> access) {
    private static final System.Logger LOG = System.getLogger(RequestsReader.class.getName());
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(5);
    private static final int UNAVAILABLE = 503;

    void read(List<LogRecord> records) {
        intake.awaitReady();
        records.forEach(this::answer);
        // The committed offset will tell a rebuilt service that these are done, so their events must be in the log
        // first.
        if (!engine.relay().flush(PUBLISH_WAIT)) {
            throw new LogUnavailableException("the outbox has not been published yet");
        }
    }

    private void answer(LogRecord record) {
        if (engine.positions().isReplay(record)) {
            // Even a request that was refused then must not be obeyed now.
            engine.positions().once(List.of(record), skipped -> {});
            return;
        }
        String topic = record.partition().topicId();
        String requestId = null;
        AuditSubject subject = new AuditSubject("request", List.of());
        try {
            List<Node> documents = Documents.parse(record.valueOrEmpty());
            requestId = RequestReader.requestId(documents).orElse(null);
            Rights rights = access.get().rightsOfTopic(topic);
            Request request = intake.read(rights, reader -> reader.read(documents));
            subject = AuditSubject.of(request);
            intake.requireCurrentFor(request, rights);
            // A journal remembers how far one topic has been obeyed.
            Cause cause = rights.cause(topic, requestId, record.partition().isOfTeam() ? null : record.offset());
            reply(record, () -> intake.obey(request, cause, rights, Precondition.NONE));
        } catch (BadInputException e) {
            refuse(record, requestId, subject, Problem.of(e));
        } catch (ProblemException e) {
            if (e.problem().status() == UNAVAILABLE) {
                // The record is read again, since nothing is wrong with it.
                throw e;
            }
            refuse(record, requestId, subject, e.problem());
        } catch (RuntimeException e) {
            if (engine.isOutage(e)) {
                throw e;
            }
            // Trying a bug again would hold up every request behind this one.
            LOG.log(System.Logger.Level.ERROR, "Request " + record.offset() + " failed", e);
            refuse(record, requestId, subject, Problem.Kind.INTERNAL.problem("request-service's log has the cause."));
        }
    }

    private void refuse(LogRecord record, @Nullable String requestId, AuditSubject subject, Problem problem) {
        reply(record, () -> {
            // An empty pool is an answer, and nothing was wrong with the request.
            if (!Problem.Kind.NONE_AVAILABLE.is(problem)) {
                engine.deadLetters().send(record, problem.detail());
            }
            intake.audit().refused(record.partition().topicId(), subject, problem);
            return Reply.refused(requestId, problem);
        });
    }

    private void reply(LogRecord record, Supplier<Reply> answer) {
        engine.positions().once(List.of(record), claimed -> {
            Reply reply = answer.get();
            String topic = record.partition().topicId();
            boolean isOfTeam = record.partition().isOfTeam();
            OutboxMessage message = new OutboxMessage(
                    Topic.REPLIES,
                    reply.requestId(),
                    reply,
                    "Reply",
                    (isOfTeam ? topic + "/" : "") + record.offset(),
                    engine.clock().instant());
            engine.outbox().post(List.of(isOfTeam ? message.withHeader("muster-topic", topic) : message));
            if (isOfTeam) {
                engine.store().afterCommit(() -> copyToTeam(topic, reply));
            }
        });
    }

    /** Not through the outbox, which a team's topic that is missing or forbidden would stop for everybody. */
    private void copyToTeam(String requests, Reply reply) {
        String topic = Topic.repliesFor(requests);
        try {
            engine.log()
                    .send(new OutgoingRecord(
                            topic,
                            reply.requestId() == null ? null : reply.requestId().getBytes(UTF_8),
                            Json.write(reply).getBytes(UTF_8),
                            List.of()));
        } catch (LogUnavailableException | Log.TooLargeException e) {
            LOG.log(System.Logger.Level.WARNING, "A reply could not be copied to " + topic + ": " + e.getMessage());
        }
    }
}
