package io.muster.request.notices;

import io.muster.core.text.Durations;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Posts one notice. It follows no redirect, and reads only the head of the reply. */
final class WebhookClient {
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();
    private final Duration timeout;

    /**
     * @param what the rest of a sentence that begins with the webhook
     * @param retryAfter zero unless the webhook asks for a wait
     */
    record Failure(String what, Duration retryAfter) {}

    WebhookClient(Duration timeout) {
        this.timeout = timeout;
    }

    /** The result comes within the timeout, and is empty if the webhook took the notice. */
    CompletableFuture<Optional<Failure>> post(Destination to, String id, String body, Instant now) {
        HttpRequest.Builder request = HttpRequest.newBuilder(to.webhook().address())
                .timeout(timeout)
                .header("Content-Type", "application/json")
                .header("User-Agent", "Muster")
                .header("webhook-id", id)
                .header("webhook-timestamp", Long.toString(now.getEpochSecond()))
                .POST(HttpRequest.BodyPublishers.ofString(body));
        if (to.key() != null) {
            request.header("webhook-signature", to.key().sign(id, now.getEpochSecond(), body));
        }
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofInputStream())
                .thenApply(WebhookClient::judge)
                // The request's own timeout does not end a name lookup that hangs.
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(failure -> Optional.of(new Failure(describe(failure), Duration.ZERO)));
    }

    private static Optional<Failure> judge(HttpResponse<InputStream> reply) {
        try {
            reply.body().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (reply.statusCode() / 100 == 2) {
            return Optional.empty();
        }
        Duration asked = reply.headers()
                .firstValue("Retry-After")
                .flatMap(seconds -> Durations.parse(seconds + "s"))
                .orElse(Duration.ZERO);
        return Optional.of(new Failure(
                "answers with status " + reply.statusCode(), Durations.shorter(asked, LONGEST_RETRY_AFTER)));
    }

    /** In our own words, since the library's may have the address, or what the webhook sent. */
    private String describe(Throwable failure) {
        if (ExceptionUtils.stream(failure)
                .anyMatch(cause -> cause instanceof HttpTimeoutException || cause instanceof TimeoutException)) {
            return "gives no answer within " + Durations.format(timeout);
        }
        if (ExceptionUtils.indexOfType(failure, SSLException.class) >= 0) {
            return "has a certificate that is not trusted, or does not speak TLS";
        }
        return ExceptionUtils.indexOfType(failure, ConnectException.class) >= 0
                ? "cannot be reached"
                : "gives no valid answer";
    }
}
