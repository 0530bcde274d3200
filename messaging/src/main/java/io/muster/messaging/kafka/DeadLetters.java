package io.muster.messaging.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.text.Texts;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jboss.logging.Logger;

/** Records that could not be used. They may hold secrets, so they go straight to Kafka and never through the outbox. */
@Singleton
public class DeadLetters {
    private static final Logger LOG = Logger.getLogger(DeadLetters.class);
    private static final int MAX_REASON = 2000;

    private final Broker broker;

    DeadLetters(Broker broker) {
        this.broker = broker;
    }

    /** Call it before the record's offset is committed. A crash between the two repeats the letter, and loses none. */
    public void send(ConsumerRecord<byte[], byte[]> record, String reason) {
        ProducerRecord<byte[], byte[]> letter =
                new ProducerRecord<>(Topic.DEAD_LETTERS.id(), null, record.key(), record.value(), record.headers());
        Headers headers = letter.headers();
        Map.of(
                        "muster-reason", Texts.line(reason, MAX_REASON),
                        "muster-topic", record.topic(),
                        "muster-partition", String.valueOf(record.partition()),
                        "muster-offset", String.valueOf(record.offset()))
                .forEach((name, value) -> headers.remove(name).add(name, value.getBytes(UTF_8)));
        broker.send(List.of(letter));
        LOG.infof("Sent record %d of %s to the dead letters", record.offset(), record.topic());
    }
}
