package io.muster.request.access;

import io.muster.core.api.AuditEntry;
import io.muster.core.api.Problem;
import io.muster.core.json.Json;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import io.muster.web.Caller;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The audit's entries. Each is stored with its write, and is then copied to {@code muster.audit} by {@link AuditTopic}. All methods need a transaction. */
@Singleton
public class AuditTable {
    private static final Pattern CURSOR = Pattern.compile("([0-9]{1,15})-([0-9a-f-]{36})");

    private final Database database;
    private final AtomicBoolean hasNews = new AtomicBoolean(true);

    record Row(String id, AuditEntry entry) {}

    /** What is empty or null does not narrow it. */
    public record Filter(
            Set<String> actors,
            Set<String> fleets,
            @Nullable Instant since,
            String cursor,
            int limit,
            boolean newestFirst) {}

    AuditTable(Database database) {
        this.database = database;
    }

    public void add(List<AuditEntry> entries) {
        insert(
                entries.stream()
                        .map(entry -> new Row(UUID.randomUUID().toString(), entry))
                        .toList(),
                false);
        database.afterCommit(() -> hasNews.set(true));
    }

    /** A member sees the entries of its fleets. Why somebody else was refused may name another fleet's machine, so that is left out. */
    public AuditEntry.Page page(Filter filter, Caller caller) {
        SqlCondition where = SqlCondition.ALL
                .within(caller.rights().fleets())
                .andAny("actor = any (?)", filter.actors())
                .andAny("fleet = any (?)", filter.fleets());
        if (filter.since() != null) {
            where = where.and("at >= (?::timestamptz[])[1]", Database.times(List.of(filter.since()), time -> time));
        }
        if (!filter.cursor().isEmpty()) {
            Matcher cursor = CURSOR.matcher(filter.cursor());
            if (!cursor.matches()) {
                throw Problem.Kind.BAD_REQUEST.exception("`cursor` must be the `next` of an earlier page");
            }
            where = where.and(
                    "(at, id) " + (filter.newestFirst() ? "<" : ">") + " (?, ?)",
                    new Timestamp(Long.parseLong(cursor.group(1))),
                    cursor.group(2));
        }
        List<Row> rows = database.query(
                AuditTable::row,
                "select id, entry from audit where " + where.sql()
                        + (filter.newestFirst() ? " order by at desc, id desc" : " order by at, id") + " limit ?",
                where.with(filter.limit() + 1));
        Row last = rows.size() > filter.limit() ? rows.get(filter.limit() - 1) : null;
        return new AuditEntry.Page(
                rows.stream()
                        .limit(filter.limit())
                        .map(Row::entry)
                        .map(entry ->
                                caller.rights().isUnlimited() || entry.actor().equals(caller.name())
                                        ? entry
                                        : entry.withoutDetail())
                        .toList(),
                last == null ? null : last.entry().at().toEpochMilli() + "-" + last.id());
    }

    /** Whether this replica has added any since it was last asked. It needs no transaction. */
    boolean takeNews() {
        return hasNews.getAndSet(false);
    }

    /** They count as published once the transaction commits. */
    List<Row> takeUnpublished(int limit) {
        return database.query(AuditTable::row, """
                update audit set published = true where id = any (array(
                    select id from audit where not published order by at limit ? for update skip locked))
                returning id, entry""", limit);
    }

    void insert(List<Row> rows, boolean published) {
        database.update(
                "insert into audit select *, ? from unnest(?, ?::timestamptz[], ?, ?, ?) on conflict do nothing",
                published,
                Database.column(rows, Row::id),
                Database.times(rows, row -> row.entry().at()),
                Database.column(rows, row -> row.entry().actor()),
                Database.column(rows, row -> row.entry().fleet()),
                Database.column(rows, row -> Json.write(row.entry())));
    }

    /** Removes at most so many, and returns how many it did. */
    int removeBefore(Instant time, int limit) {
        return database.update(
                "delete from audit where id = any (array(select id from audit where at < ? limit ?))",
                Timestamp.from(time),
                limit);
    }

    private static Row row(ResultSet row) throws SQLException {
        return new Row(row.getString(1), Json.read(row.getString(2), AuditEntry.class));
    }
}
