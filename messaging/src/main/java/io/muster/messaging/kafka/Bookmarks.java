package io.muster.messaging.kafka;

import io.muster.messaging.runtime.Loop;
import io.muster.messaging.runtime.Turn;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import io.smallrye.reactive.messaging.kafka.KafkaConsumer;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;

/**
 * Keeps the consumer groups' offsets at what the service has dealt with and published, which tells a rebuilt service
 * what not to do again. The connector's own commits would go back during a rebuild, and are not repeated if they fail.
 */
@Singleton
class Bookmarks {
    private static final Logger LOG = Logger.getLogger(Bookmarks.class);
    private static final Duration ROUND = Duration.ofSeconds(1);
    private static final Duration WAIT = Duration.ofSeconds(2);

    /** A commit waits for the consumer's poll to end. */
    private static final Duration WAIT_WITH_POLL = WAIT.plusSeconds(4);

    private final KafkaClientService clients;
    private final Positions positions;
    private final Relay relay;
    private final Loop loop = new Loop("bookmarks", () -> {
        mark();
        return ROUND;
    });

    Bookmarks(KafkaClientService clients, @Identifier("stored-offsets") Positions positions, Relay relay) {
        this.clients = clients;
        this.positions = positions;
        this.relay = relay;
    }

    void start(@Observes StartupEvent start) {
        loop.start();
    }

    /** Just before the relay stops. */
    void stop(@Observes @Priority(Turn.LAST - 1) ShutdownEvent stop) {
        loop.stop();
        mark();
    }

    private void mark() {
        Map<TopicPartition, Long> reached = positions.unmarked();
        if (reached.isEmpty() || !relay.flush(WAIT)) {
            return;
        }
        for (String channel : clients.getConsumerChannels()) {
            clients.getConsumers(channel).forEach(consumer -> mark(consumer, reached));
        }
    }

    private void mark(KafkaConsumer<Object, Object> consumer, Map<TopicPartition, Long> reached) {
        try {
            // Given up on, the call itself would log its failure as an error.
            consumer.runOnPollingThread(polling -> {
                        positions.mark(polling, reached, WAIT);
                    })
                    .subscribeAsCompletionStage()
                    .orTimeout(WAIT_WITH_POLL.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (RuntimeException e) {
            LOG.debug("Offsets were not committed, as in any rebalance or outage, and will be tried again", e);
        }
    }
}
