package io.muster.messaging.store;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/** How far this service has read each partition. They move in the same transaction as what was read. */
@Singleton
public class Offsets {
    private final Database database;

    public record Move(TopicPartition partition, long from, long to) {}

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

    /** Compare-and-set, in order. Returns the moves that failed, since another replica has moved the offset or the database has been put back. */
    public List<Move> advance(List<Move> moves) {
        for (Move move : moves) {
            if (move.from() == 0) {
                database.update(
                        "insert into topic_offset values (?, ?, 0) on conflict do nothing",
                        move.partition().topic(),
                        move.partition().partition());
            }
        }
        int[] moved = database.updateEach(
                "update topic_offset set next_offset = ? where topic = ? and partition = ? and next_offset = ?",
                moves.stream()
                        .map(move -> new Object[] {
                            move.to(),
                            move.partition().topic(),
                            move.partition().partition(),
                            move.from()
                        })
                        .toList());
        return IntStream.range(0, moves.size())
                .filter(i -> moved[i] == 0)
                .mapToObj(moves::get)
                .toList();
    }
}
