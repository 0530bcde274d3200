package io.muster.status;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.VolumeStatus;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.engine.status.LatestStatus;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import io.muster.web.Query;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The kept volumes of all names, so that listing them reads no journal. All methods need a transaction. */
@Singleton
public class VolumeIndex {
    private final Database database;
    private final VisibleFleets visible;

    private record Row(String token, VolumeStatus status) {
        String cursor() {
            return String.join("/", status.machine(), status.name(), token);
        }
    }

    VolumeIndex(Database database, VisibleFleets visible) {
        this.visible = visible;
        this.database = database;
    }

    /** Whether the cloud refuses to delete it, or to say whether it exists. A pause is somebody's choice. */
    public static boolean isStuck(VolumeStatus volume) {
        return volume.error() != null && !volume.error().isPause();
    }

    /** One update for each name at most. */
    void update(Collection<LatestStatus> updates) {
        if (updates.isEmpty()) {
            return;
        }
        remove(updates.stream().map(update -> update.status().name()).toList());
        List<Row> rows = updates.stream().flatMap(VolumeIndex::rows).toList();
        if (!rows.isEmpty()) {
            database.update(
                    "insert into kept_volume select * from unnest(?, ?, ?, ?, ?, ?::boolean[], ?)",
                    Database.column(rows, row -> row.status().machine()),
                    Database.column(rows, row -> row.status().name()),
                    Database.column(rows, Row::token),
                    Database.column(rows, row -> row.status().fleet()),
                    Database.column(rows, row -> row.status().account()),
                    Database.column(rows, row -> String.valueOf(isStuck(row.status()))),
                    Database.column(rows, row -> Json.write(row.status())));
        }
    }

    void remove(List<String> names) {
        database.update("delete from kept_volume where name = any (?)", Database.column(names));
    }

    /** Takes {@code name}, {@code fleet}, {@code account} and {@code cursor} from the query. By machine, and then by name. */
    public VolumeStatus.Page page(Query query, int limit) {
        String cursor = query.text("cursor");
        Object[] after = Stream.concat(Stream.of(cursor.split("/", 3)), Stream.of("", ""))
                .limit(3)
                .toArray();
        SqlCondition where =
                SqlCondition.of(query.filter()).within(visible.get()).and("(name, volume, token) > (?, ?, ?)", after);
        List<Row> found = database.query(
                row -> new Row(row.getString(1), Json.read(row.getString(2), VolumeStatus.class)),
                "select token, status from kept_volume where " + where.sql() + " order by name, volume, token limit ?",
                where.with(limit + 1));
        return new VolumeStatus.Page(
                found.stream().limit(limit).map(Row::status).toList(),
                found.size() > limit ? found.get(limit - 1).cursor() : null);
    }

    /** A status lists its machine's volumes in their order, without their tokens. */
    private static Stream<Row> rows(LatestStatus update) {
        List<KeptVolume> kept = requireNonNull(update.journal().machine()).volumes();
        return IntStream.range(0, kept.size())
                .mapToObj(i ->
                        new Row(kept.get(i).token(), update.status().volumes().get(i)));
    }
}
