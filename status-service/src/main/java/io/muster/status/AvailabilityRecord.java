package io.muster.status;

import io.muster.core.api.PoolStatus;
import io.muster.messaging.runtime.ThreadLoop;
import io.muster.messaging.store.Database;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** How many members each pool has had available, for 14 days. However busy a pool is, it adds one row in ten seconds at most. */
@Singleton
public class AvailabilityRecord {
    private static final Duration KEPT = Duration.ofDays(14);
    private static final long SECONDS_A_ROW = 10;

    private static final String ADD = """
        insert into pool_availability as kept values (?, ?, ?, ?, ?, ?)
        on conflict (name, at) do update set wanted = excluded.wanted, available = excluded.available,
            fewest = least(kept.fewest, excluded.fewest), most = greatest(kept.most, excluded.most)""";

    /** A pool's last row before the limit stays, since it says how things stood from then on. */
    private static final String FORGET = """
        delete from pool_availability as old
        using (select name, max(at) as at from pool_availability where at < ? group by name) as last
        where old.name = last.name and old.at < last.at""";

    private static final String STEPS = """
        (select -1, wanted, available, available, available from pool_availability where name = ? and at < ? order by at desc limit 1)
        union all
        select floor((date_part('epoch', at) - ?) / ?)::integer, (array_agg(wanted order by at desc))[1],
            (array_agg(available order by at desc))[1], min(fewest), max(most)
        from pool_availability where name = ? and at >= ? group by 1""";

    private final Database database;
    private final ThreadLoop forgetting;

    /**
     * The statuses of one stretch of time. {@code wanted} and {@code available} are the last one's.
     *
     * @param index -1 for all the time before the first step
     */
    public record Step(int index, int wanted, int available, int fewest, int most) {}

    AvailabilityRecord(Database database, InstantSource clock) {
        this.database = database;
        forgetting = new ThreadLoop("availability-expiry", () -> {
            database.run(
                    () -> database.update(FORGET, Timestamp.from(clock.instant().minus(KEPT))));
            return Duration.ofHours(1);
        });
    }

    void start(@Observes StartupEvent start) {
        forgetting.start();
    }

    void stop(@Observes ShutdownEvent stop) {
        forgetting.stop();
    }

    /** Needs a transaction. */
    void add(PoolStatus status, Instant at) {
        boolean isGoing = status.state() == PoolStatus.State.DESTROYING || status.state() == PoolStatus.State.DESTROYED;
        database.update(
                ADD,
                status.name(),
                Timestamp.from(Instant.ofEpochSecond(at.getEpochSecond() / SECONDS_A_ROW * SECONDS_A_ROW)),
                isGoing ? 0 : status.count(),
                status.available(),
                status.available(),
                status.available());
    }

    /** Needs a transaction. */
    void remove(String pool) {
        database.update("delete from pool_availability where name = ?", pool);
    }

    /** Those steps in which the status changed, in any order. Needs a transaction. */
    public List<Step> steps(String pool, Instant start, Duration step) {
        return database.query(
                row -> new Step(row.getInt(1), row.getInt(2), row.getInt(3), row.getInt(4), row.getInt(5)),
                STEPS,
                pool,
                Timestamp.from(start),
                start.getEpochSecond(),
                step.toSeconds(),
                pool,
                Timestamp.from(start));
    }
}
