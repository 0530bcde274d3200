package io.muster.messaging.store;

import static java.util.stream.Collectors.toMap;

import io.muster.engine.log.Partition;
import io.muster.engine.runtime.FatalException;
import io.muster.engine.store.Offsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

record PostgresOffsets(Database database) implements Offsets {
    private static final String UNDEFINED_TABLE = "42P01";

    @Override
    public Map<Integer, Long> of(String topicId) {
        try {
            return database
                    .queryAlone(
                            row -> Map.entry(row.getInt(1), row.getLong(2)),
                            "select partition, next_offset from " + database.qualified("topic_offset")
                                    + " where topic = ?",
                            topicId)
                    .stream()
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        } catch (IllegalStateException e) {
            throw e.getCause() instanceof SQLException sql && UNDEFINED_TABLE.equals(sql.getSQLState())
                    ? FatalException.wentBack()
                    : e;
        }
    }

    @Override
    public List<Move> advance(List<Move> moves) {
        moves.stream().filter(move -> move.from() == 0).map(Move::partition).forEachOrdered(this::ensureRow);
        int[] moved = database.updateEach(
                "update topic_offset set next_offset = ? where topic = ? and partition = ? and next_offset = ?",
                moves.stream()
                        .map(move -> new Object[] {
                            move.to(),
                            move.partition().topicId(),
                            move.partition().number(),
                            move.from()
                        })
                        .toList());
        return IntStream.range(0, moves.size())
                .filter(i -> moved[i] == 0)
                .mapToObj(moves::get)
                .toList();
    }

    @Override
    public long lock(Partition partition) {
        ensureRow(partition);
        return database.query(
                        row -> row.getLong(1),
                        "select next_offset from topic_offset where topic = ? and partition = ? for update",
                        partition.topicId(),
                        partition.number())
                .get(0);
    }

    private void ensureRow(Partition partition) {
        database.update(
                "insert into topic_offset values (?, ?, 0) on conflict do nothing",
                partition.topicId(),
                partition.number());
    }
}
