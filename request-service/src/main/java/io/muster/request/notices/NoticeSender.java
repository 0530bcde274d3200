package io.muster.request.notices;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.muster.core.notices.Webhook;
import io.muster.core.text.Durations;
import io.muster.engine.runtime.Loop;
import io.muster.messaging.runtime.ThreadLoop;
import io.muster.messaging.store.Database;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Works off the queue. Each webhook has at most one POST open, and none waits for another's. */
final class NoticeSender {
    private static final Logger LOG = Logger.getLogger(NoticeSender.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    /** If a replica dies during a POST, the notice is sent again after this. */
    private static final Duration LEASE = TIMEOUT.multipliedBy(2);

    private static final Duration ROUND = Duration.ofSeconds(1);
    private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(5);
    private static final Duration DRAIN = Duration.ofSeconds(3);

    private final Database database;
    private final NoticeQueue queue;
    private final InstantSource clock;
    private final Supplier<List<Destination>> destinations;
    private final Counter delivered;
    private final Counter failed;
    private final Counter expired;
    private final Loop loop = new ThreadLoop("notice-sender", this::round);

    /** By the webhook's id. */
    private final Map<String, Post> open = new ConcurrentHashMap<>();

    private @Nullable WebhookClient client;

    private record Post(
            Webhook webhook, NoticeQueue.Claimed notice, CompletableFuture<Optional<WebhookClient.Failure>> result) {}

    NoticeSender(
            Database database, InstantSource clock, MeterRegistry meters, Supplier<List<Destination>> destinations) {
        this.database = database;
        this.clock = clock;
        this.destinations = destinations;
        queue = new NoticeQueue(database);
        delivered = counter(meters, "delivered");
        failed = counter(meters, "failed");
        expired = counter(meters, "expired");
    }

    void start() {
        loop.start();
    }

    /** Gives open POSTs a moment to end, so that an ordinary restart repeats no notice. */
    void stop() {
        loop.stop();
        CompletableFuture.allOf(open.values().stream().map(Post::result).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, DRAIN.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        try {
            storeResults();
        } catch (RuntimeException outage) {
            // They stay in the queue, and are sent again.
        }
    }

    /** After so many tries. */
    static Duration backoff(int tries) {
        return Durations.shorter(Duration.ofSeconds(1L << Math.min(tries, 20)), LONGEST_BACKOFF);
    }

    private Duration round() {
        storeResults();
        Map<String, Destination> idle = destinations.get().stream()
                .filter(each -> !open.containsKey(each.webhook().id()))
                .collect(toMap(each -> each.webhook().id(), Function.identity()));
        if (!idle.isEmpty()) {
            removeExpired();
            database.call(() -> queue.claim(idle.keySet(), LEASE))
                    .forEach(notice -> post(requireNonNull(idle.get(notice.webhook())), notice));
        }
        return ROUND;
    }

    private void removeExpired() {
        int removed = database.call(queue::removeExpired);
        if (removed > 0) {
            expired.increment(removed);
            LOG.errorf(
                    "%d notices were not delivered within %s, and are dropped",
                    removed, Durations.format(NoticeQueue.KEPT_FOR));
        }
    }

    private void post(Destination to, NoticeQueue.Claimed notice) {
        // Made late, since most installations never send a notice.
        if (client == null) {
            client = new WebhookClient(TIMEOUT);
        }
        Post post = new Post(to.webhook(), notice, client.post(to, notice.id(), notice.body(), clock.instant()));
        open.put(notice.webhook(), post);
        var unused = post.result().thenRun(loop::wake);
    }

    /** A result stays until the database has it, so that an outage repeats no notice. */
    private void storeResults() {
        for (Post post : List.copyOf(open.values())) {
            if (post.result().isDone()) {
                post.result().join().ifPresentOrElse(failure -> noteFailure(post, failure), () -> noteDelivery(post));
                open.remove(post.notice().webhook());
            }
        }
    }

    private void noteDelivery(Post post) {
        database.run(() -> queue.remove(post.notice()));
        delivered.increment();
    }

    private void noteFailure(Post post, WebhookClient.Failure failure) {
        Duration wait = Durations.longer(backoff(post.notice().tries()), failure.retryAfter());
        database.run(() -> queue.postpone(post.notice(), wait, Durations.longer(ROUND, failure.retryAfter())));
        failed.increment();
        // At tries 1, 2, 4 and so on, so that a dead webhook does not fill the log.
        if (Integer.bitCount(post.notice().tries()) == 1) {
            LOG.warnf(
                    "Notice %s is tried again in %s, since %s %s",
                    post.notice().id(), Durations.format(wait), post.webhook(), failure.what());
        }
    }

    private static Counter counter(MeterRegistry meters, String result) {
        return Counter.builder("muster.notice.deliveries")
                .description("Tries to post a notice, and notices that were given up")
                .tag("result", result)
                .register(meters);
    }
}
