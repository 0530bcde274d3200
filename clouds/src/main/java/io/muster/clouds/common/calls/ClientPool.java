package io.muster.clouds.common.calls;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.PemTrustOptions;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.ext.ContextResolver;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.client.api.QuarkusRestClientProperties;

/**
 * One account's REST clients. Each request has one to itself, because closing a client is the only way to hang up on a reply
 * that is late or endless. The account's bulkhead bounds their number.
 */
final class ClientPool implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ClientPool.class);

    /** Below Apache's five seconds: a write sent on a connection that is just being closed has an unknown outcome. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    /** A login token can be large, and travels in a header. */
    private static final int MAX_HEADER_BYTES = 64 * 1024;

    private final CallSettings settings;
    private final Deque<Client> idle = new ArrayDeque<>();
    private final Set<Client> busy = new HashSet<>();
    private boolean closed;

    ClientPool(CallSettings settings) {
        this.settings = settings;
        if (settings.trust() instanceof Trust.Anyone) {
            LOG.warnf(
                    "Account %s does not verify its cloud's TLS certificates, so anyone on the path can read its credentials",
                    settings.account());
        }
    }

    Reply run(Exchange exchange) {
        Client client = take().orElseThrow(exchange::notSent);
        boolean answered = false;
        try {
            Reply reply = exchange.run(client);
            answered = true;
            return reply;
        } finally {
            giveBack(client, answered);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        Stream.concat(idle.stream(), busy.stream()).forEach(Client::close);
        idle.clear();
        busy.clear();
    }

    private synchronized Optional<Client> take() {
        if (closed) {
            return Optional.empty();
        }
        Client client = idle.isEmpty() ? newClient() : idle.pop();
        busy.add(client);
        return Optional.of(client);
    }

    private synchronized void giveBack(Client client, boolean reusable) {
        if (busy.remove(client) && reusable) {
            idle.push(client);
        } else {
            client.close();
        }
    }

    private Client newClient() {
        // Connecting gives up before the deadline does, since it then is certain that nothing was sent.
        long connectMillis = settings.timeout().toMillis() * 2 / 5;
        HttpClientOptions options = new HttpClientOptions() {
            // The builder overwrites the setting itself.
            @Override
            public boolean isVerifyHost() {
                return !(settings.trust() instanceof Trust.Anyone);
            }
        };
        options.setSslHandshakeTimeout(connectMillis).setSslHandshakeTimeoutUnit(TimeUnit.MILLISECONDS);
        if (settings.trust() instanceof Trust.Authorities authorities) {
            options.setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(authorities.pem())));
        } else if (settings.trust() instanceof Trust.Anyone) {
            options.setTrustAll(true);
        }
        return ClientBuilder.newBuilder()
                .register(new Options(options))
                .connectTimeout(connectMillis, TimeUnit.MILLISECONDS)
                .property(QuarkusRestClientProperties.CONNECTION_TTL, KEEP_ALIVE_SECONDS)
                .property(QuarkusRestClientProperties.MAX_HEADER_SIZE, MAX_HEADER_BYTES)
                .build();
    }

    private record Options(HttpClientOptions options) implements ContextResolver<HttpClientOptions> {
        @Override
        public HttpClientOptions getContext(Class<?> type) {
            return options;
        }
    }
}
