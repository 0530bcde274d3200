package io.muster.messaging.kafka;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** Cuts a batch into the work of one or two threads, and that into transactions. Each partition stays in its order, on one thread. */
final class BatchSplitter {
    private static final int FEWEST_FOR_TWO = 2000;

    /** Records can be large, and each is copied several times on its way into the database. */
    private static final int MOST_BYTES = 4 * 1024 * 1024;

    private BatchSplitter() {}

    /** The second is empty unless the batch is long and spans partitions. */
    record Halves(
            List<List<ConsumerRecord<byte[], byte[]>>> first, List<List<ConsumerRecord<byte[], byte[]>>> second) {}

    static Halves of(ConsumerRecords<byte[], byte[]> batch) {
        List<ConsumerRecord<byte[], byte[]>> first = new ArrayList<>();
        List<ConsumerRecord<byte[], byte[]>> second = new ArrayList<>();
        for (TopicPartition partition : batch.partitions()) {
            (batch.count() >= FEWEST_FOR_TWO && second.size() < first.size() ? second : first)
                    .addAll(batch.records(partition));
        }
        return new Halves(transactions(first), transactions(second));
    }

    private static List<List<ConsumerRecord<byte[], byte[]>>> transactions(
            List<ConsumerRecord<byte[], byte[]>> records) {
        List<List<ConsumerRecord<byte[], byte[]>>> all = new ArrayList<>();
        long bytes = MOST_BYTES;
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (bytes >= MOST_BYTES) {
                all.add(new ArrayList<>());
                bytes = 0;
            }
            all.get(all.size() - 1).add(record);
            bytes += record.value() == null ? 0 : record.value().length;
        }
        return all;
    }
}
