package io.muster.provisioner.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Scrubber;
import io.vertx.core.http.HttpClientRequest;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.client.Invocation;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.resteasy.reactive.client.impl.ClientRequestContextImpl;
import org.jboss.resteasy.reactive.client.impl.RestClientRequestContext;
import org.jspecify.annotations.Nullable;

/**
 * One request on the wire. It keeps hold of the REST client's own state for it, which alone tells whether a connection
 * was ever got, and can stop a request that its caller has given up on.
 */
final class Exchange {
    static final int MAX_REPLY_BYTES = 32 * 1024 * 1024;

    private static final String PROPERTY = Exchange.class.getName();

    private final Call call;
    private final @Nullable Class<?> rowType;
    private volatile @Nullable RestClientRequestContext state;
    private volatile boolean abandoned;

    /** To be registered with the client. */
    static final class Tracker implements ClientRequestFilter {
        @Override
        public void filter(ClientRequestContext request) {
            Exchange exchange = (Exchange) request.getProperty(PROPERTY);
            exchange.state = ((ClientRequestContextImpl) request).getRestClientRequestContext();
            if (exchange.abandoned) {
                exchange.abandon();
            }
        }
    }

    /** With a {@code rowType}, a successful reply is a list, of which only what that record has is kept. */
    Exchange(Call call, @Nullable Class<?> rowType) {
        this.call = call;
        this.rowType = rowType;
    }

    /** Blocks until the reply's last byte, or until the thread is interrupted. */
    Reply run(Client client) {
        try {
            return read(start(client).get());
        } catch (InterruptedException | InterruptedIOException e) {
            abandon();
            Thread.currentThread().interrupt();
            throw failure(Finding.INTERRUPTED, "was interrupted", call.outcomeInDoubt());
        } catch (ExecutionException | IOException e) {
            throw broken(e);
        }
    }

    private Future<Response> start(Client client) {
        Invocation.Builder request;
        try {
            request = client.target(URI.create(call.url().toString())).request().property(PROPERTY, this);
        } catch (IllegalStateException closed) {
            throw failure(Finding.INTERRUPTED, "was not sent, since the account's client is closed", Outcome.NONE);
        }
        call.headers().forEach(request::header);
        Call.Body body = call.body();
        // Asking for a Response makes the client stream the body, so that its size can be bounded.
        return body == null
                ? request.async().method(call.method(), Response.class)
                : request.async()
                        .method(
                                call.method(),
                                Entity.entity(body.text().value().getBytes(UTF_8), body.contentType()),
                                Response.class);
    }

    private Reply read(Response response) throws IOException {
        Map<String, String> headers = new HashMap<>();
        response.getStringHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
        byte[] body;
        try (InputStream stream = response.readEntity(InputStream.class)) {
            body = rowType != null && response.getStatus() / 100 == 2
                    ? WireJson.condensed(stream, rowType, MAX_REPLY_BYTES)
                    : stream.readNBytes(MAX_REPLY_BYTES + 1);
            if (body.length > MAX_REPLY_BYTES) {
                abandon();
                String excess = "answered with more than " + MAX_REPLY_BYTES / 1024 / 1024 + " MiB";
                throw failure(Finding.MALFORMED_REPLY, excess, call.outcomeInDoubt());
            }
        }
        return new Reply(call, response.getStatus(), headers, body);
    }

    private void abandon() {
        abandoned = true;
        RestClientRequestContext known = state;
        if (known != null) {
            known.setUserCanceled();
            HttpClientRequest request = known.getHttpClientRequest();
            if (request != null) {
                request.reset();
            }
        }
    }

    private CloudException broken(Exception thrown) {
        RestClientRequestContext known = state;
        boolean connected = known != null && known.getHttpClientRequest() != null;
        List<Throwable> causes = ExceptionUtils.getThrowableList(thrown);
        Throwable root = causes.get(causes.size() - 1);
        boolean handshake = !connected && causes.stream().anyMatch(SSLException.class::isInstance);
        return failure(
                handshake ? Finding.TLS_FAILED : Finding.CONNECTION_FAILED,
                (connected ? "lost its connection: " : "could not connect: ")
                        + requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()),
                connected ? call.outcomeInDoubt() : Outcome.NONE);
    }

    private CloudException failure(Finding finding, String what, Outcome outcome) {
        String message = call + " " + Scrubber.scrub(what, call.secrets());
        return new CloudException(finding.error(call.operation(), message), outcome);
    }
}
