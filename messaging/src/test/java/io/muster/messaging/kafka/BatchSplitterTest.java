package io.muster.messaging.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class BatchSplitterTest {
    @Test
    void aShortBatchIsOneTransaction() {
        BatchSplitter.Halves halves = BatchSplitter.of(batch(12, 10, 500));
        assertThat(halves.first())
                .singleElement()
                .satisfies(records -> assertThat(records).hasSize(120));
        assertThat(halves.second()).isEmpty();
    }

    @Test
    void aLongOneIsSharedByWholePartitionsInTheirOrder() {
        BatchSplitter.Halves halves = BatchSplitter.of(batch(2, 1500, 10));
        for (var half : List.of(halves.first(), halves.second())) {
            assertThat(half).hasSize(1);
            assertThat(half.get(0))
                    .extracting(ConsumerRecord::partition)
                    .hasSize(1500)
                    .containsOnly(half.get(0).get(0).partition());
            assertThat(half.get(0)).extracting(ConsumerRecord::offset).isSorted();
        }
    }

    @Test
    void largeRecordsTakeSeveralTransactions() {
        assertThat(BatchSplitter.of(batch(1, 10, 1 << 20)).first())
                .extracting(List::size)
                .containsExactly(4, 4, 2);
    }

    private static ConsumerRecords<byte[], byte[]> batch(int partitions, int each, int bytes) {
        byte[] value = new byte[bytes];
        return new ConsumerRecords<>(
                IntStream.range(0, partitions)
                        .boxed()
                        .collect(Collectors.toMap(
                                partition -> new TopicPartition("topic", partition),
                                partition -> IntStream.range(0, each)
                                        .mapToObj(offset -> new ConsumerRecord<byte[], byte[]>(
                                                "topic", partition, offset, null, value))
                                        .toList())),
                Map.of());
    }
}
