package io.muster.messaging.kafka;

import io.muster.engine.log.Header;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Partition;
import java.time.Instant;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Translates between the engine's records and Kafka's. */
final class Records {
    private Records() {}

    static LogRecord fromKafka(ConsumerRecord<byte[], byte[]> record) {
        return new LogRecord(
                partition(new TopicPartition(record.topic(), record.partition())),
                record.offset(),
                Instant.ofEpochMilli(record.timestamp()),
                record.key(),
                record.value(),
                Stream.of(record.headers().toArray())
                        .map(header -> new Header(header.key(), header.value()))
                        .toList());
    }

    static ProducerRecord<byte[], byte[]> toKafka(OutgoingRecord record) {
        ProducerRecord<byte[], byte[]> sent = new ProducerRecord<>(record.topic(), record.key(), record.value());
        record.headers().forEach(header -> sent.headers().add(header.name(), header.value()));
        return sent;
    }

    static Partition partition(TopicPartition place) {
        return Partition.of(place.topic(), place.partition());
    }

    static TopicPartition topicPartition(Partition partition) {
        return new TopicPartition(partition.topicId(), partition.number());
    }
}
