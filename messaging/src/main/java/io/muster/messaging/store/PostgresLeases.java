package io.muster.messaging.store;

import static java.util.stream.Collectors.toMap;

import io.muster.engine.store.LeaseTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

record PostgresLeases(Database database) implements LeaseTable {
    @Override
    public void offer(Offer offer) {
        database.update(
                "insert into replica values (?, ?, now()) on conflict (name) do update set accounts = excluded.accounts, seen_at = now()",
                offer.replica(),
                Database.column(offer.accounts()));
    }

    @Override
    public List<Offer> offers(Duration within) {
        return database.query(
                row -> new Offer(
                        row.getString(1), Set.of((String[]) row.getArray(2).getArray())),
                "select name, accounts from replica where seen_at > now() - make_interval(secs => ?)",
                seconds(within));
    }

    @Override
    public void withdraw(String replica) {
        database.update("delete from replica where name = ? or seen_at < now() - interval '1 day'", replica);
    }

    @Override
    public Map<String, String> holders() {
        return database
                .query(
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        "select account, holder from account_lease where expires_at > now()")
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Optional<Key> acquire(String replica, String account, String cloud, boolean standIn, Duration length) {
        database.update("""
                insert into account_lease select ?, ?, '', true, 0, '-infinity'
                where not exists (select from account_lease where account = ?) on conflict do nothing""", account, cloud, account);
        return database
                .query(
                        row -> new Key(account, row.getLong(1)),
                        """
                        update account_lease
                        set cloud = ?, holder = ?, stand_in = ?, epoch = epoch + 1, expires_at = now() + make_interval(secs => ?)
                        where account = (
                            select account from account_lease
                            where account = ? and (expires_at < now() or holder = ? or (stand_in and not ?))
                            for update skip locked)
                        returning epoch""",
                        cloud,
                        replica,
                        standIn,
                        seconds(length),
                        account,
                        replica,
                        standIn)
                .stream()
                .findFirst();
    }

    @Override
    public List<Key> extend(String replica, List<Key> leases, Duration length) {
        return database.query(
                row -> new Key(row.getString(1), row.getLong(2)),
                """
                update account_lease set expires_at = now() + make_interval(secs => ?)
                where holder = ? and (account, epoch) in (select * from unnest(?, ?))
                returning account, epoch""",
                seconds(length),
                replica,
                Database.column(leases, Key::account),
                leases.stream().mapToLong(Key::epoch).toArray());
    }

    @Override
    public boolean confirm(String replica, Key lease) {
        String sql = "update account_lease set stand_in = false where account = ? and epoch = ? and holder = ?";
        return database.update(sql, lease.account(), lease.epoch(), replica) == 1;
    }

    @Override
    public boolean pin(String replica, Key lease) {
        String sql = "select 1 from account_lease where account = ? and epoch = ? and holder = ? for key share";
        return !database.query(row -> true, sql, lease.account(), lease.epoch(), replica)
                .isEmpty();
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }
}
