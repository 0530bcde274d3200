package io.muster.engine.log;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Records that could not be used. They may hold secrets, so they go straight to Kafka and never into a database. */
public class DeadLetters {
    private static final System.Logger LOG = System.getLogger(DeadLetters.class.getName());
    private static final int MAX_REASON = 2000;
    private static final int MAX_COPIED_BYTES = Topic.MAX_DEAD_LETTER_BYTES - 1024 * 1024;
    private static final int MAX_READ = 10_000;
    private static final int MAX_READ_MIB = 64;
    private static final String REASON = "muster-reason";
    private static final String TOPIC = "muster-topic";
    private static final String OFFSET = "muster-offset";

    private final Log log;

    /** {@code requestOffset} is null unless it came from {@code muster.requests}. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Stored(
            long offset,
            Instant at,
            String reason,
            @Nullable Long requestOffset,
            byte[] value) {}

    public DeadLetters(Log log) {
        this.log = log;
    }

    /** Call it before the record's offset is committed. A crash between the two repeats the letter, and loses none. */
    public void send(LogRecord record, String reason) {
        try {
            log.send(letter(record, reason, record.valueOrEmpty().length <= MAX_COPIED_BYTES));
        } catch (Log.TooLargeException e) {
            // The topic may take less than we ask for, and an unsent letter would hold up its partition for ever.
            log.send(letter(record, reason, false));
        }
        LOG.log(
                System.Logger.Level.INFO,
                "Sent record " + record.offset() + " of " + record.partition().topicId() + " to the dead letters");
    }

    private static OutgoingRecord letter(LogRecord record, String reason, boolean fits) {
        List<Header> own = List.of(
                Header.of(
                        REASON,
                        Texts.line((fits ? "" : "(too large to copy; read it at its offset) ") + reason, MAX_REASON)),
                Header.of(TOPIC, record.partition().topicId()),
                Header.of("muster-partition", String.valueOf(record.partition().number())),
                Header.of(OFFSET, String.valueOf(record.offset())));
        List<Header> headers = new ArrayList<>(record.headers());
        own.forEach(ours -> headers.removeIf(header -> header.name().equals(ours.name())));
        headers.addAll(own);
        return new OutgoingRecord(Topic.DEAD_LETTERS.id(), record.key(), fits ? record.value() : null, headers);
    }

    /** Oldest first. Too many are refused, not cut short, since a letter that was left out could be one that overtakes. */
    public List<Stored> read(@Nullable Instant since) {
        List<Stored> letters = new ArrayList<>();
        AtomicLong bytes = new AtomicLong();
        log.scan(Topic.DEAD_LETTERS, requireNonNullElse(since, Instant.EPOCH), record -> {
            Stored letter = stored(record);
            letters.add(letter);
            if (letters.size() > MAX_READ || bytes.addAndGet(letter.value().length) > MAX_READ_MIB * 1024L * 1024) {
                throw Problem.Kind.TOO_LARGE.exception("There are more than " + MAX_READ + " dead letters, or "
                        + MAX_READ_MIB + " MiB of them. Choose the latest with `since`.");
            }
        });
        return letters;
    }

    private static Stored stored(LogRecord record) {
        String offset = record.header(OFFSET);
        boolean isRequest = record.header(TOPIC).equals(Topic.REQUESTS.id()) && offset.matches("[0-9]{1,18}");
        return new Stored(
                record.offset(),
                record.at(),
                Texts.line(record.header(REASON), MAX_REASON),
                isRequest ? Long.valueOf(offset) : null,
                record.valueOrEmpty());
    }
}
