package io.muster.messaging.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.text.Texts;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Records that could not be used. They may hold secrets, so they go straight to Kafka and never into a database. */
@Singleton
public class DeadLetters {
    private static final Logger LOG = Logger.getLogger(DeadLetters.class);
    private static final int MAX_REASON = 2000;
    private static final int MAX_COPIED_BYTES = Topic.MAX_DEAD_LETTER_BYTES - 1024 * 1024;
    private static final int MAX_READ = 10_000;
    private static final int MAX_READ_MIB = 64;
    private static final String REASON = "muster-reason";
    private static final String TOPIC = "muster-topic";
    private static final String OFFSET = "muster-offset";

    private final Broker broker;

    /** {@code requestOffset} is null unless it came from {@code muster.requests}. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Stored(
            long offset,
            Instant at,
            String reason,
            @Nullable Long requestOffset,
            byte[] value) {}

    DeadLetters(Broker broker) {
        this.broker = broker;
    }

    /** Call it before the record's offset is committed. A crash between the two repeats the letter, and loses none. */
    public void send(ConsumerRecord<byte[], byte[]> record, String reason) {
        // A letter that cannot be sent would hold up its partition for ever, and the topic may take less than we ask
        // for.
        try {
            broker.send(letter(record, reason, record.serializedValueSize() <= MAX_COPIED_BYTES));
        } catch (Broker.UnavailableException e) {
            if (!(e.getCause() instanceof RecordTooLargeException)) {
                throw e;
            }
            broker.send(letter(record, reason, false));
        }
        LOG.infof("Sent record %d of %s to the dead letters", record.offset(), record.topic());
    }

    private static ProducerRecord<byte[], byte[]> letter(
            ConsumerRecord<byte[], byte[]> record, String reason, boolean fits) {
        ProducerRecord<byte[], byte[]> letter = new ProducerRecord<>(
                Topic.DEAD_LETTERS.id(), null, record.key(), fits ? record.value() : null, record.headers());
        Headers headers = letter.headers();
        Map.of(
                        REASON,
                        Texts.line((fits ? "" : "(too large to copy; read it at its offset) ") + reason, MAX_REASON),
                        TOPIC,
                        record.topic(),
                        "muster-partition",
                        String.valueOf(record.partition()),
                        OFFSET,
                        String.valueOf(record.offset()))
                .forEach((name, value) -> headers.remove(name).add(name, value.getBytes(UTF_8)));
        return letter;
    }

    /** Oldest first. Too many are refused, not cut short, since a letter that was left out could be one that overtakes. */
    public List<Stored> read(@Nullable Instant since) {
        List<Stored> letters = new ArrayList<>();
        AtomicLong bytes = new AtomicLong();
        broker.scan(Topic.DEAD_LETTERS, requireNonNullElse(since, Instant.EPOCH), record -> {
            Stored letter = stored(record);
            letters.add(letter);
            if (letters.size() > MAX_READ || bytes.addAndGet(letter.value().length) > MAX_READ_MIB * 1024L * 1024) {
                throw Problem.Kind.TOO_LARGE.exception("There are more than " + MAX_READ + " dead letters, or "
                        + MAX_READ_MIB + " MiB of them. Choose the latest with `since`.");
            }
        });
        return letters;
    }

    private static Stored stored(ConsumerRecord<byte[], byte[]> record) {
        String offset = header(record, OFFSET);
        boolean isRequest = header(record, TOPIC).equals(Topic.REQUESTS.id()) && offset.matches("[0-9]{1,18}");
        return new Stored(
                record.offset(),
                Instant.ofEpochMilli(record.timestamp()),
                Texts.line(header(record, REASON), MAX_REASON),
                isRequest ? Long.valueOf(offset) : null,
                requireNonNullElse(record.value(), new byte[0]));
    }

    private static String header(ConsumerRecord<?, ?> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    }
}
