package io.muster.cli.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.muster.cli.client.UnavailableException.Reach;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.json.Json;
import io.muster.core.text.Durations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Single exchanges with the server. It uses {@link HttpURLConnection} because the JDK's newer client is slow to start. */
final class Http {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration CLOUD_READ_TIMEOUT = Duration.ofSeconds(45);
    private static final Duration WRITE_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration LONGEST_DOWNLOAD = Duration.ofHours(6);
    private static final int DOWNLOAD_PART = 1024 * 1024;
    private static final int MAX_REPLY_MIB = 64;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Set<Integer> TRY_LATER = Set.of(TOO_MANY_REQUESTS, 502, 503, 504);

    private final Server server;
    private final Sleeper time;

    Http(Server server, Sleeper time) {
        this.server = server;
        this.time = time;
    }

    JsonNode get(String path) {
        return answer(open("GET", path, READ_TIMEOUT), null);
    }

    /** For what the server has to ask a cloud about, which can take it 25 seconds. */
    JsonNode getFromCloud(String path) {
        return answer(open("GET", path, CLOUD_READ_TIMEOUT), null);
    }

    /** Copies an answer of any length. A failure of {@code target} is an {@link UncheckedIOException}. */
    void download(String path, String mediaType, Path target) {
        HttpURLConnection call = open("GET", path, WRITE_TIMEOUT);
        call.setRequestProperty("Accept", mediaType + ", " + Problem.MEDIA_TYPE);
        boolean connected = false;
        try {
            call.connect();
            connected = true;
            int status = call.getResponseCode();
            if (status != HttpURLConnection.HTTP_OK) {
                JsonNode unused = interpret(call, status, parse(read(call, status)));
                throw notMuster("status " + status);
            }
            Instant deadline = time.now().plus(LONGEST_DOWNLOAD);
            try (InputStream in = call.getInputStream()) {
                for (byte[] part = in.readNBytes(DOWNLOAD_PART); part.length > 0; part = in.readNBytes(DOWNLOAD_PART)) {
                    append(target, part);
                    if (time.now().isAfter(deadline)) {
                        throw new IOException("its answer does not end");
                    }
                }
            }
        } catch (IOException e) {
            call.disconnect();
            throw unreachable(e, connected);
        }
    }

    private static void append(Path file, byte[] part) {
        try {
            Files.write(file, part, StandardOpenOption.APPEND, StandardOpenOption.SYNC);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode write(String method, String path, String idempotencyKey, byte @Nullable [] body) {
        HttpURLConnection call = open(method, path, WRITE_TIMEOUT);
        call.setRequestProperty("Idempotency-Key", idempotencyKey);
        if (body != null) {
            call.setRequestProperty("Content-Type", "application/yaml");
            call.setDoOutput(true);
        }
        return answer(call, body);
    }

    CommandException notMuster(String sign) {
        return new CommandException("the server at " + server + " does not answer as Muster does: " + sign);
    }

    private HttpURLConnection open(String method, String path, Duration timeout) {
        try {
            URL url = URI.create(server.url() + path).toURL();
            HttpURLConnection call = (HttpURLConnection)
                    (server.isLoopback() ? url.openConnection(Proxy.NO_PROXY) : url.openConnection());
            call.setRequestMethod(method);
            call.setInstanceFollowRedirects(false);
            call.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
            call.setReadTimeout((int) timeout.toMillis());
            call.setRequestProperty("Authorization", "Bearer " + server.token());
            call.setRequestProperty("Accept", "application/json, " + Problem.MEDIA_TYPE);
            return call;
        } catch (IOException e) {
            throw unreachable(e, false);
        }
    }

    private JsonNode answer(HttpURLConnection call, byte @Nullable [] body) {
        boolean connected = false;
        try {
            call.connect();
            connected = true;
            if (body != null) {
                try (OutputStream out = call.getOutputStream()) {
                    out.write(body);
                }
            }
            int status = call.getResponseCode();
            return interpret(call, status, parse(read(call, status)));
        } catch (IOException e) {
            call.disconnect();
            throw unreachable(e, connected);
        }
    }

    private byte[] read(HttpURLConnection call, int status) throws IOException {
        Instant deadline = time.now().plusMillis(call.getReadTimeout());
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        byte[] buffer = new byte[64 * 1024];
        try (InputStream in = requireNonNullElse(
                status < 400 ? call.getInputStream() : call.getErrorStream(), InputStream.nullInputStream())) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                reply.write(buffer, 0, count);
                if (reply.size() > MAX_REPLY_MIB * 1024 * 1024) {
                    throw notMuster("its answer is larger than " + MAX_REPLY_MIB + " MiB");
                }
                if (time.now().isAfter(deadline)) {
                    throw new IOException("its answer does not end");
                }
            }
        }
        if (reply.size() < call.getContentLengthLong()) {
            throw new IOException("its answer was cut short");
        }
        return reply.toByteArray();
    }

    private static JsonNode parse(byte[] reply) {
        try {
            return Json.MAPPER.readTree(reply);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    private JsonNode interpret(HttpURLConnection call, int status, JsonNode reply) {
        if (status / 100 == 2 && reply.isObject()) {
            return reply;
        }
        if (TRY_LATER.contains(status)) {
            throw new UnavailableException(
                    "the server at " + server + " is unavailable: "
                            + reply.path("detail").asText("status " + status),
                    status == TOO_MANY_REQUESTS ? Reach.TURNED_AWAY : Reach.UNKNOWN,
                    retryAfter(call));
        }
        if (status == 401) {
            throw new CommandException("the server at " + server + " refuses the token");
        }
        if (status >= 400 && reply.path("detail").isTextual()) {
            throw new ProblemException(new ServerReply<>(reply, Problem.class).value());
        }
        throw notMuster(
                switch (status / 100) {
                    case 2 -> "its answer is not JSON";
                    case 3 -> "it redirects, and the token follows no redirect";
                    default -> "status " + status;
                });
    }

    /** It is a number of seconds, or a date. */
    private @Nullable Duration retryAfter(HttpURLConnection call) {
        String header =
                requireNonNullElse(call.getHeaderField("Retry-After"), "").strip();
        if (header.matches("\\d{1,9}")) {
            return Duration.ofSeconds(Long.parseLong(header));
        }
        long date = call.getHeaderFieldDate("Retry-After", 0);
        return date == 0
                ? null
                : Durations.longer(Duration.between(time.now(), Instant.ofEpochMilli(date)), Duration.ZERO);
    }

    private UnavailableException unreachable(IOException failure, boolean connected) {
        String cause = failure instanceof UnknownHostException
                ? "unknown host"
                : requireNonNullElse(failure.getMessage(), failure.toString());
        return new UnavailableException(
                "cannot reach the server at " + server + ": " + cause,
                connected ? Reach.UNKNOWN : Reach.NO_CONNECTION,
                null);
    }
}
