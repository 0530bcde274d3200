package io.muster.provisioner.calls;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Scrubber;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.PemTrustOptions;
import jakarta.ws.rs.client.Client;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.client.api.QuarkusRestClientProperties;
import org.jboss.resteasy.reactive.client.impl.ClientBuilderImpl;
import org.jspecify.annotations.Nullable;

/** One account's HTTP client. Inside Quarkus, all accounts' clients share its Vert.x. */
public final class HttpCalls implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(HttpCalls.class);

    /** Below Apache's five seconds: a write sent on a connection that is just being closed has an unknown outcome. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    /** Keystone's tokens travel in a header. */
    private static final int MAX_HEADER_BYTES = 64 * 1024;

    private static final int MAX_ERROR_CHARACTERS = 256 * 1024;

    private final InstantSource clock;
    private final Refusal.Reader refusals;
    private final CallGuard guard;
    private final Client client;

    public HttpCalls(CallSettings settings, Permit permit, Refusal.Reader refusals) {
        this.refusals = refusals;
        clock = settings.clock();
        guard = new CallGuard(settings, permit);
        client = client(settings);
    }

    /**
     * Sends the call, and returns its reply if that is a success.
     *
     * @throws CloudException with outcome {@code none} only for a read, or a write that was never sent or got a 4xx
     */
    public Reply send(Call call) {
        return send(call, UnaryOperator.identity());
    }

    /** Has {@code signer} complete the call just before each try, for a signature that is good only once. */
    public Reply send(Call call, UnaryOperator<Call> signer) {
        return send(call, signer, null);
    }

    /** For a list without pages, which can be far larger than a reply may be. Only what the records keep counts. */
    public <T> List<T> list(Call call, UnaryOperator<Call> signer, Class<T[]> type) {
        return List.of(send(call, signer, type.componentType()).json(type));
    }

    private Reply send(Call call, UnaryOperator<Call> signer, @Nullable Class<?> rowType) {
        Supplier<Reply> request = () -> {
            Call signed = signer.apply(call);
            return successful(signed, new Exchange(signed, rowType).run(client));
        };
        return call.reads() ? guard.read(call.errand(), request) : guard.write(call.errand(), request);
    }

    @Override
    public void close() {
        client.close();
    }

    private Reply successful(Call call, Reply reply) {
        int family = reply.status() / 100;
        if (family == 2 && !reply.isMarkup()) {
            return reply;
        }
        if (family < 4) {
            throw reply.malformed(family == 3 ? "a redirect, which Muster does not follow" : "an HTML page");
        }
        Refusal refusal = refusals.read(reply).orElseGet(() -> foreign(call, reply));
        List<CloudError.Detail> details = refusal.causes().stream()
                .map(cause -> new CloudError.Detail(cause.code(), scrubbed(call, cause.message())))
                .toList();
        CloudError error = new CloudError(
                call.operation(),
                reply.status(),
                refusal.code(),
                scrubbed(call, refusal.message()),
                details,
                reply.retryAfter(clock.instant()),
                reply.requestId());
        throw new CloudException(error, family == 4 ? Outcome.NONE : call.outcomeInDoubt());
    }

    private static Refusal foreign(Call call, Reply reply) {
        String words = scrubbed(call, reply.text());
        return new Refusal(
                reply.status() == 404 ? Finding.MALFORMED_REPLY.code() : null,
                call + " answered " + reply.status() + (words.isBlank() ? "" : ": " + Refusal.withoutMarkup(words)));
    }

    private static String scrubbed(Call call, String text) {
        return Scrubber.scrub(text.substring(0, Math.min(text.length(), MAX_ERROR_CHARACTERS)), call.secrets());
    }

    private static Client client(CallSettings settings) {
        // Connecting gives up before the deadline does, since it then is certain that nothing was sent.
        long connectMillis = settings.timeout().toMillis() * 2 / 5;
        ClientBuilderImpl builder = new ClientBuilderImpl();
        builder.followRedirects(false);
        builder.setUserAgent("muster");
        builder.register(new Exchange.Tracker());
        builder.connectTimeout(connectMillis, TimeUnit.MILLISECONDS);
        builder.property(QuarkusRestClientProperties.CONNECTION_POOL_SIZE, settings.mostInFlight());
        builder.property(QuarkusRestClientProperties.CONNECTION_TTL, KEEP_ALIVE_SECONDS);
        builder.property(QuarkusRestClientProperties.MAX_HEADER_SIZE, MAX_HEADER_BYTES);
        builder.clientOptionsCustomizer(options -> {
            options.setSslHandshakeTimeout(connectMillis).setSslHandshakeTimeoutUnit(TimeUnit.MILLISECONDS);
            applyTrust(settings, options);
        });
        return builder.build();
    }

    private static void applyTrust(CallSettings settings, HttpClientOptions options) {
        if (settings.trust() instanceof Trust.Authorities authorities) {
            options.setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(authorities.pem())));
        } else if (settings.trust() instanceof Trust.Anyone) {
            LOG.warnf(
                    "Account %s does not verify its cloud's TLS certificates, so anyone on the path can read its credentials",
                    settings.account());
            options.setTrustAll(true).setVerifyHost(false);
        }
    }
}
