package io.muster.messaging.store;

import jakarta.inject.Singleton;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** How far this service has read each partition. They move in the same transaction as what was read. */
@Singleton
public class Offsets {
    private final Database database;

    Offsets(Database database) {
        this.database = database;
    }

    /** The next offset of each partition that has been read from. */
    public Map<Integer, Long> of(String topic) {
        return database
                .query(
                        row -> Map.entry(row.getInt(1), row.getLong(2)),
                        "select partition, next_offset from topic_offset where topic = ?",
                        topic)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Compare-and-set. It fails if another replica has moved the offset, or the database has been put back. */
    public boolean advance(TopicPartition partition, long from, long to) {
        if (from == 0) {
            database.update(
                    "insert into topic_offset values (?, ?, 0) on conflict do nothing",
                    partition.topic(),
                    partition.partition());
        }
        String sql = "update topic_offset set next_offset = ? where topic = ? and partition = ? and next_offset = ?";
        return database.update(sql, to, partition.topic(), partition.partition(), from) == 1;
    }
}
