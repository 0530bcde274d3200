package io.muster.request.notices;

import static java.util.stream.Collectors.toMap;

import io.muster.core.json.Json;
import io.muster.core.notices.Episode;
import io.muster.core.notices.NoticeRule;
import io.muster.messaging.store.Database;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What each rule remembers. All methods need a transaction. */
record EpisodeTable(Database database) {
    /** Replicas get a changed file at different times, so a rule that this one lacks may be another's. */
    private static final Duration KEPT_WITHOUT_RULE = Duration.ofDays(1);

    /** False if another replica is deciding now. */
    boolean tryLock() {
        return database.query(
                        row -> row.getBoolean(1), "select pg_try_advisory_xact_lock('notice_rule'::regclass::bigint)")
                .get(0);
    }

    /** The episodes of each rule by its id, but not of those for which another replica has made a later look. */
    Map<String, List<Episode>> noteLook(List<NoticeRule> rules, Instant at) {
        Object ids = Database.column(rules, NoticeRule::id);
        database.update(
                "delete from notice_rule where looked_at < ? and rule <> all (?)",
                Timestamp.from(at.minus(KEPT_WITHOUT_RULE)),
                ids);
        return database
                .query(
                        row -> Map.entry(row.getString(1), List.of(Json.read(row.getString(2), Episode[].class))),
                        """
                        insert into notice_rule select unnest(?), ?::timestamptz, '[]'
                        on conflict (rule) do update set looked_at = excluded.looked_at where notice_rule.looked_at < excluded.looked_at
                        returning rule, episodes""",
                        ids,
                        Timestamp.from(at))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    void save(NoticeRule rule, List<Episode> episodes) {
        database.update("update notice_rule set episodes = ? where rule = ?", Json.write(episodes), rule.id());
    }
}
