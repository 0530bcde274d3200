package io.muster.core.diagnosis;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.text.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An error as the cloud gave it, cut to one bounded line a message.
 *
 * @param status the HTTP status, or null if the error did not come as an HTTP reply
 * @param details nested causes, outermost first
 */
public record CloudError(
        Operation operation,
        @Nullable Integer status,
        @Nullable String code,
        String message,
        List<Detail> details,
        @Nullable Duration retryAfter,
        @Nullable String requestId) {

    private static final int MAX_MESSAGE = 2000;
    private static final int MAX_ID = 200;
    private static final int MAX_DETAILS = 10;

    /** Stands where {@link #forOtherMachines} has left something out. */
    public static final String LEFT_OUT = "…";

    /** A UUID, an EC2 id or an attempt's token. */
    public static final Pattern IDENTIFIER = Pattern.compile("(?i)[0-9a-f][0-9a-f-]{15,}");

    public record Detail(@Nullable String code, String message) {
        public Detail {
            code = code == null ? null : Texts.line(code, MAX_ID);
            message = Texts.line(message, MAX_MESSAGE);
        }
    }

    public CloudError {
        code = code == null ? null : Texts.line(code, MAX_ID);
        message = Texts.line(message, MAX_MESSAGE);
        details = details.stream().limit(MAX_DETAILS).toList();
        requestId = requestId == null ? null : Texts.line(requestId, MAX_ID);
    }

    public static CloudError of(Operation operation, @Nullable Integer status, @Nullable String code, String message) {
        return new CloudError(operation, status, code, message, List.of(), null, null);
    }

    /** Whether the cloud turned down who we are. Asking again may lock the user out. */
    public boolean refusesLogin() {
        int answered = requireNonNullElse(status, 0);
        return answered == 401
                || (operation == Operation.AUTHENTICATE && answered / 100 == 4 && answered != 408 && answered != 429);
    }

    /** Whether it is Muster's own finding that the cloud lacks what a spec names or needs. */
    public boolean isFailedLookup() {
        return Stream.of(
                        Finding.NOT_FOUND,
                        Finding.AMBIGUOUS_NAME,
                        Finding.UNSUPPORTED,
                        Finding.NOT_ADOPTABLE,
                        Finding.VOLUME_GONE)
                .anyMatch(finding -> finding.code().equals(code));
    }

    /** Without the name and the ids of the machine that got this error, since the others may be another team's. */
    public CloudError forOtherMachines(String machine) {
        Pattern own = Pattern.compile("(?i)\\b" + Pattern.quote(machine) + "\\b|" + IDENTIFIER.pattern());
        return new CloudError(
                operation,
                status,
                code,
                own.matcher(message).replaceAll(LEFT_OUT),
                details.stream()
                        .map(detail -> new Detail(
                                detail.code(), own.matcher(detail.message()).replaceAll(LEFT_OUT)))
                        .toList(),
                retryAfter,
                null);
    }

    /** Whether the two say the same, though they may answer different requests. */
    public boolean repeats(CloudError other) {
        return Objects.equals(status, other.status)
                && Objects.equals(code, other.code)
                && message.equals(other.message);
    }
}
