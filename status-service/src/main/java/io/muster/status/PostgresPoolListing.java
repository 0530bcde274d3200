package io.muster.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.PoolStatus;
import io.muster.core.json.Json;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.status.PoolListing;
import io.muster.engine.status.PoolPublisher;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.PostgresPoolMembers;
import io.muster.messaging.store.SqlCondition;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pools' statuses as they were last published. All methods need a transaction. */
@Singleton
public class PostgresPoolListing implements PoolListing {
    /** One statement, or a pool could leave the lane between the two reads and be taken as it was before. */
    private static final String ROWS = """
        select name, case when not due then status end from (
            select name, fleet, state, status, waiting.name is not null as due
            from pool_listing full join (select distinct name collate "C" as name from due_step where lane = ?) as waiting using (name)
        ) as pool where %s order by name limit ?""";

    private final Database database;
    private final AvailabilityRecord availability;

    /** Without a {@code status} if the saved one may be out of date, or this release cannot read it. */
    record Row(String name, @Nullable PoolStatus status) {}

    PostgresPoolListing(Database database, AvailabilityRecord availability) {
        this.database = database;
        this.availability = availability;
    }

    @Override
    public PoolMembers members() {
        return new PostgresPoolMembers(database);
    }

    @Override
    public Optional<PoolStatus> find(String name) {
        return saved(SqlCondition.ALL.and("name = ?", name), 1).stream().findFirst();
    }

    @Override
    public void save(PoolStatus status, Instant at) {
        database.update("""
                insert into pool_listing values (?, ?, ?, ?)
                on conflict (name) do update set fleet = excluded.fleet, state = excluded.state, status = excluded.status""", status.name(), status.fleet(), status.state().id(), Json.write(status));
        availability.add(status, at);
    }

    @Override
    public void remove(String name) {
        database.update("delete from pool_listing where name = ?", name);
        availability.remove(name);
    }

    /** The first that match, in the order of their names. */
    public List<PoolStatus> saved(SqlCondition where, int limit) {
        return database
                .query(
                        row -> read(row.getString(1)),
                        "select status from pool_listing where " + where.sql() + " order by name limit ?",
                        where.with(limit))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** With the pools that have no saved status yet. {@code where} may name {@code due}, which is true of a pool in the lane. */
    List<Row> rows(SqlCondition where, int limit) {
        return database.query(
                row -> new Row(row.getString(1), read(row.getString(2)).orElse(null)),
                ROWS.formatted(where.sql()),
                Stream.concat(Stream.of(PoolPublisher.LANE), Stream.of(where.with(limit)))
                        .toArray());
    }

    private static Optional<PoolStatus> read(@Nullable String status) {
        return Optional.ofNullable(status).flatMap(json -> Json.readWhole(json.getBytes(UTF_8), PoolStatus.class));
    }
}
