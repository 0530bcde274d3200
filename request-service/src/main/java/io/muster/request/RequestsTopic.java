package io.muster.request;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Reply;
import io.muster.core.event.Cause;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.text.BadInputException;
import io.muster.core.text.Documents;
import io.muster.core.text.Node;
import io.muster.messaging.Outages;
import io.muster.messaging.kafka.DeadLetters;
import io.muster.messaging.kafka.Inlet;
import io.muster.messaging.kafka.Letter;
import io.muster.messaging.kafka.Outbox;
import io.muster.messaging.kafka.Relay;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.store.Database;
import io.smallrye.common.annotation.Blocking;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Answers each record of {@code muster.requests} on {@code muster.replies}. A refused one also goes to the dead letters. */
@Singleton
class RequestsTopic {
    private static final Logger LOG = Logger.getLogger(RequestsTopic.class);
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(5);

    private final Inlet inlet;
    private final Intake intake;
    private final Database database;
    private final Outbox outbox;
    private final Relay relay;
    private final DeadLetters deadLetters;
    private final InstantSource clock;

    RequestsTopic(
            Inlet inlet,
            Intake intake,
            Database database,
            Outbox outbox,
            Relay relay,
            DeadLetters deadLetters,
            InstantSource clock) {
        this.inlet = inlet;
        this.intake = intake;
        this.database = database;
        this.outbox = outbox;
        this.relay = relay;
        this.deadLetters = deadLetters;
        this.clock = clock;
    }

    @Incoming("requests")
    @Blocking
    CompletionStage<Void> read(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return inlet.consume(batch, () -> {
            intake.awaitReady();
            batch.getPayload().forEach(this::answer);
            // Kafka's offset will tell a rebuilt service that these are done, so their events must be in the log by
            // then.
            if (!relay.flush(PUBLISH_WAIT)) {
                throw new IllegalStateException("The outbox has not been published yet");
            }
        });
    }

    private void answer(ConsumerRecord<byte[], byte[]> record) {
        if (inlet.isReplay(record)) {
            // Even a request that was refused then must not be obeyed now.
            database.run(() -> inlet.claim(record));
            return;
        }
        String requestId = null;
        try {
            List<Node> documents = Documents.parse(requireNonNullElse(record.value(), new byte[0]));
            requestId = RequestReader.requestId(documents).orElse(null);
            Request request = intake.read(reader -> reader.read(documents));
            intake.requireCurrentFor(request);
            Cause cause = new Cause(Topic.REQUESTS.id(), requestId, record.offset());
            reply(record, () -> intake.obey(request, cause));
        } catch (BadInputException e) {
            refuse(record, requestId, Problem.of(e));
        } catch (ProblemException e) {
            if (e.problem().status() == Status.SERVICE_UNAVAILABLE.getStatusCode()) {
                // The record is read again, since nothing is wrong with it.
                throw e;
            }
            refuse(record, requestId, e.problem());
        } catch (RuntimeException e) {
            if (Outages.isOutage(e)) {
                throw e;
            }
            // Trying a bug again would hold up every request behind this one.
            LOG.errorf(e, "Request %d failed", record.offset());
            refuse(record, requestId, Problem.Kind.INTERNAL.problem("request-service's log has the cause."));
        }
    }

    private void refuse(ConsumerRecord<byte[], byte[]> record, @Nullable String requestId, Problem problem) {
        reply(record, () -> {
            deadLetters.send(record, problem.detail());
            return Reply.refused(requestId, problem);
        });
    }

    private void reply(ConsumerRecord<byte[], byte[]> record, Supplier<Reply> answer) {
        database.run(() -> {
            if (inlet.claim(record)) {
                Reply reply = answer.get();
                outbox.post(List.of(new Letter(
                        Topic.REPLIES,
                        reply.requestId(),
                        reply,
                        "Reply",
                        String.valueOf(record.offset()),
                        clock.instant())));
            }
        });
    }
}
