package io.muster.status.console;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.HistoryEntry;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.RuleSuggestion;
import io.muster.core.json.Json;
import io.muster.core.text.Named;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import io.muster.status.VisibleFleets;
import jakarta.inject.Singleton;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the failures that the classifier has answered. All methods need a transaction. */
@Singleton
public class Failures {
    private static final int RULES_SHOWN = 20;
    private static final int GUESSES_READ = 2000;

    private final Database database;
    private final VisibleFleets visible;

    /** The failures that one rule matched. {@code example} is the machine that had the latest. */
    public record ByRule(String category, String rule, int failures, int machines, Instant latest, String example) {}

    /** An error that only a weak rule, or none, has matched, and a rule that would match it, if one can be made. */
    public record Guess(
            ErrorStatus error,
            int failures,
            String example,
            @Nullable String suggestion) {}

    private record Answered(String machine, ErrorStatus error) {}

    Failures(Database database, VisibleFleets visible) {
        this.visible = visible;
        this.database = database;
    }

    Plot plot(TimeRange range, Instant now) {
        Instant start = Plot.startOf(range, now);
        SqlCondition window = window(start, range);
        return new Plot(
                range,
                start,
                database.query(
                        row -> new Plot.Count(
                                row.getInt(1),
                                Named.parse(Category.class, row.getString(2)).orElse(Category.UNKNOWN),
                                row.getInt(3)),
                        "select floor((date_part('epoch', at) - ?) / ?), category, count(*) from history where "
                                + window.sql() + " group by 1, 2 order by 1",
                        Stream.concat(
                                        Stream.of(
                                                start.getEpochSecond(),
                                                range.step().toSeconds()),
                                        window.parameters().stream())
                                .toArray()));
    }

    List<ByRule> commonest(Plot plot) {
        SqlCondition window = window(plot.start(), plot.range());
        return database.query(
                row -> new ByRule(
                        row.getString(1),
                        row.getString(2),
                        row.getInt(3),
                        row.getInt(4),
                        row.getTimestamp(5).toInstant(),
                        row.getString(6)),
                "select category, rule, count(*), count(distinct name), max(at), (array_agg(name order by at desc))[1] from history where "
                        + window.sql() + " group by 1, 2 order by 3 desc, 2 limit ?",
                window.with(RULES_SHOWN));
    }

    /** The commonest among the latest. */
    List<Guess> guesses(Plot plot) {
        SqlCondition window = window(plot.start(), plot.range());
        List<Answered> latest = database.query(
                row -> new Answered(
                        row.getString(1),
                        requireNonNull(
                                Json.read(row.getString(2), HistoryEntry.class).error())),
                "select name, entry from history where " + window.sql()
                        + " and (rule = 'unknown' or entry like '%\"weak\":true%') order by at desc limit ?",
                window.with(GUESSES_READ));
        return latest.stream()
                .collect(groupingBy(
                        each -> each.error().rule() + each.error().subject(each.machine()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(alike -> -alike.size()))
                .limit(RULES_SHOWN)
                .map(alike -> guess(alike.get(0), alike.size()))
                .toList();
    }

    private SqlCondition window(Instant start, TimeRange range) {
        return visible.rows()
                .and(
                        "category is not null and at >= ? and at < ?",
                        Timestamp.from(start),
                        Timestamp.from(start.plus(range.length())));
    }

    private static Guess guess(Answered latest, int failures) {
        ErrorStatus error = latest.error();
        CloudError said = new CloudError(
                Operation.CREATE, error.status(), error.code(), error.message(), error.details(), null, null);
        return new Guess(
                error,
                failures,
                latest.machine(),
                RuleSuggestion.of(null, said, error.category()).orElse(null));
    }
}
