package io.muster.messaging.store;

import io.muster.core.json.Json;
import io.muster.engine.store.OutboxTable;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;

record PostgresOutbox(Database database) implements OutboxTable {
    record Headers(Map<String, String> values) {}

    @Override
    public void add(List<Entry> entries) {
        database.update(
                """
                insert into outbox (topic, key, value, headers)
                select topic, key, value, headers
                from unnest(?, ?, ?, ?) with ordinality as entry (topic, key, value, headers, position) order by position""",
                Database.column(entries, Entry::topic),
                Database.column(entries, Entry::key),
                Database.column(entries, Entry::value),
                Database.column(entries, entry -> Json.write(new Headers(entry.headers()))));
    }

    @Override
    public boolean tryLock() {
        return database.query(row -> row.getBoolean(1), "select pg_try_advisory_xact_lock('outbox'::regclass::bigint)")
                .get(0);
    }

    @Override
    public List<Row> after(long id, int limit) {
        return database.query(
                row -> new Row(
                        row.getLong(1),
                        new Entry(
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                Json.read(row.getString(5), Headers.class).values())),
                "select id, topic, key, value, headers from outbox where id > ? order by id limit ?",
                id,
                limit);
    }

    @Override
    public void remove(List<Long> ids) {
        database.update(
                "delete from outbox where id = any (?)",
                ids.stream().mapToLong(Long::longValue).toArray());
    }

    @Override
    public OptionalLong firstId() {
        return numbers("select id from outbox order by id limit 1").findFirst();
    }

    @Override
    public OptionalLong lastId() {
        return numbers("select id from outbox order by id desc limit 1").findFirst();
    }

    @Override
    public long size() {
        return numbers("select count(*) from outbox").sum();
    }

    private LongStream numbers(String sql) {
        return database.query(row -> row.getLong(1), sql).stream().mapToLong(Long::longValue);
    }
}
