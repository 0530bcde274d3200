package io.muster.clouds.common.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.text.Durations;
import io.muster.provisioning.cloud.CloudException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A whole HTTP reply. */
public final class Reply {
    private static final List<String> REQUEST_ID_HEADERS =
            List.of("x-openstack-request-id", "x-compute-request-id", "x-ms-request-id", "x-request-id");
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    private final Call call;
    private final int status;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final byte[] body;

    Reply(Call call, int status, Map<String, String> headers, byte[] body) {
        this.call = call;
        this.status = status;
        this.headers.putAll(headers);
        this.body = body;
    }

    public int status() {
        return status;
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    public String text() {
        return new String(body, UTF_8);
    }

    /** Reads the body into a record, of which only the components that are {@link Nullable} may be absent. */
    public <T> T json(Class<T> type) {
        // The parser's own message is left out, since it quotes the body.
        return WireJson.read(body, type).orElseThrow(() -> malformed("a body that is not the JSON expected"));
    }

    /** The failure for a reply that claims success, and has {@code what} in place of an answer. */
    public CloudException malformed(String what) {
        String message = call + " answered " + status + " with " + what;
        return new CloudException(
                new CloudError(
                        call.operation(),
                        status,
                        Finding.MALFORMED_REPLY.code(),
                        message,
                        List.of(),
                        null,
                        requestId()),
                call.outcomeInDoubt());
    }

    boolean isMarkup() {
        int first = 0;
        while (first < body.length && Character.isWhitespace(body[first])) {
            first++;
        }
        return first < body.length && body[first] == '<';
    }

    @Nullable
    String requestId() {
        return REQUEST_ID_HEADERS.stream()
                .flatMap(name -> header(name).stream())
                .findFirst()
                .orElse(null);
    }

    @Nullable
    Duration retryAfter(Instant now) {
        String value = header("Retry-After").orElse("").strip();
        // A date is on the server's clock, so it is measured against the server's own time.
        Instant sent = header("Date").flatMap(Reply::date).orElse(now);
        Optional<Duration> wait = value.matches("[0-9]{1,12}")
                ? Optional.of(Duration.ofSeconds(Long.parseLong(value)))
                : date(value).map(until -> Duration.between(sent, until));
        return wait.map(asked -> Durations.within(asked, Duration.ZERO, LONGEST_RETRY_AFTER))
                .orElse(null);
    }

    private static Optional<Instant> date(String text) {
        try {
            return Optional.of(ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
