package io.muster.request.notices;

import io.muster.core.json.Json;
import io.muster.core.notices.Notice;
import io.muster.core.notices.Webhook;
import io.muster.messaging.store.Database;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

/** The notices that wait for their webhooks, shared by all replicas. Its times are the database's. */
record NoticeQueue(Database database) {
    static final Duration KEPT_FOR = Duration.ofDays(1);

    private static final int MOST_FOR_A_WEBHOOK = 1000;

    /** A notice waits for the earlier ones of its trouble, and for no other, so one that is always refused holds up little. */
    private static final String CLAIM = """
            update notice set tries = tries + 1, next_try = now() + make_interval(secs => ?)
            where seq = any (array(
                select seq from notice where next_try <= now() and seq in (
                    select distinct on (webhook) seq from notice as due
                    where webhook = any (?) and next_try <= now()
                      and not exists (select from notice where webhook = due.webhook and trouble = due.trouble and seq < due.seq)
                    order by webhook, next_try, seq)
                for update skip locked))
            returning seq, id, webhook, body, tries""";

    /** {@code tries} includes the one that it is claimed for. */
    record Claimed(long seq, String id, String webhook, String body, int tries) {}

    int room(Webhook webhook) {
        return MOST_FOR_A_WEBHOOK
                - database.query(row -> row.getInt(1), "select count(*) from notice where webhook = ?", webhook.id())
                        .get(0);
    }

    void add(Webhook webhook, String id, Notice notice) {
        database.update(
                "insert into notice (id, webhook, trouble, body) values (?, ?, ?, ?)",
                id,
                webhook.id(),
                notice.trouble(),
                Json.write(notice));
    }

    /** The next due notice of each webhook. No other replica gets it for the time of the {@code lease}. */
    List<Claimed> claim(Collection<String> webhooks, Duration lease) {
        return database.query(
                row -> new Claimed(row.getLong(1), row.getString(2), row.getString(3), row.getString(4), row.getInt(5)),
                CLAIM,
                lease.toSeconds(),
                Database.column(webhooks));
    }

    void remove(Claimed notice) {
        database.update("delete from notice where seq = ?", notice.seq());
    }

    /** The webhook's other notices wait for {@code pause}. A replica that has outlasted its lease leaves the notice to the next. */
    void postpone(Claimed notice, Duration wait, Duration pause) {
        database.update(
                "update notice set next_try = now() + make_interval(secs => ?) where seq = ? and tries = ?",
                wait.toSeconds(),
                notice.seq(),
                notice.tries());
        database.update("""
                update notice set next_try = now() + make_interval(secs => ?) where seq = any (array(
                    select seq from notice where webhook = ? and next_try < now() + make_interval(secs => ?) for update skip locked))""", pause.toSeconds(), notice.webhook(), pause.toSeconds());
    }

    /** Returns how many it gave up on. */
    int removeExpired() {
        return database.update("""
                delete from notice where seq = any (array(
                    select seq from notice where made_at < now() - make_interval(secs => ?) for update skip locked))""", KEPT_FOR.toSeconds());
    }
}
