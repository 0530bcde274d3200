package io.muster.provisioner;

import io.muster.core.text.Durations;
import io.muster.provisioning.readiness.Prober;
import io.netty.channel.ConnectTimeoutException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.NetSocket;
import java.lang.annotation.Target;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Makes ready checks on Vert.x's event loops. It reads no body, uses no proxy and keeps no connection. */
final class NetworkProber implements Prober {

    private static final int TIMEOUT_MILLIS = (int) TIMEOUT.toMillis();

    private final Vertx vertx;
    private final NetClient tcp;
    private final HttpClient http;

    NetworkProber(Vertx vertx) {
        this.vertx = vertx;
        tcp = vertx.createNetClient(new NetClientOptions().setConnectTimeout(TIMEOUT_MILLIS));
        http = vertx.createHttpClient(
                new HttpClientOptions().setConnectTimeout(TIMEOUT_MILLIS).setKeepAlive(false));
    }

    @Override
    public void probe(Target target, Consumer<Optional<String>> result) {
        Future<Optional<String>> check = target.path() == null ? connect(target) : get(target);
        var unused = check.onComplete(result::accept, failure -> result.accept(Optional.of(describe(failure))));
    }

    private Future<Optional<String>> connect(Target target) {
        return tcp.connect(target.port(), target.address())
                .compose(NetSocket::close)
                .map(Optional.empty());
    }

    private Future<Optional<String>> get(Target target) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        return http.request(HttpMethod.GET, target.port(), target.address(), target.path())
                .compose(request -> {
                    // An idle timeout would not end an answer that trickles in.
                    long left = Math.max(1, TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()));
                    long timer = vertx.setTimer(left, late -> request.reset(0, new TimeoutException()));
                    return request.exceptionHandler(afterTheAnswer -> {})
                            .send()
                            .map(response -> response.exceptionHandler(afterTheAnswer -> {})
                                    .statusCode())
                            .onComplete(ended -> {
                                vertx.cancelTimer(timer);
                                var unused = request.connection().close();
                            });
                })
                .map(status -> status / 100 == 2
                        ? Optional.empty()
                        : Optional.of("answers " + target.path() + " with status " + status));
    }

    /** In our own words, since a library's may quote what the instance sent. */
    private static String describe(Throwable failure) {
        if (ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(cause -> cause instanceof TimeoutException || cause instanceof ConnectTimeoutException)) {
            return "gives no answer within " + Durations.format(TIMEOUT);
        }
        if (failure instanceof ConnectException) {
            return "refuses connections";
        }
        return failure instanceof NoRouteToHostException ? "cannot be reached" : "gives no valid answer";
    }
}
