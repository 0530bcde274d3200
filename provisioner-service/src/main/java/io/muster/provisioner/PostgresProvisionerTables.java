package io.muster.provisioner;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.muster.core.api.AccountStatus;
import io.muster.core.event.DeleteReason;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.CloudKind;
import io.muster.core.text.Named;
import io.muster.messaging.store.Database;
import io.muster.provisioning.runtime.AccountInfo;
import io.muster.provisioning.runtime.ProvisionerTables;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

record PostgresProvisionerTables(Database database) implements ProvisionerTables {
    @Override
    public void setLive(Map<String, Optional<AccountInfo>> accountByName) {
        Map<String, AccountInfo> live = new HashMap<>();
        accountByName.forEach((name, account) -> account.ifPresent(present -> live.put(name, present)));
        database.update("delete from live_machine where name = any (?)", Database.column(accountByName.keySet()));
        database.update(
                "insert into live_machine select * from unnest(?, ?, ?)",
                Database.column(live.keySet()),
                Database.column(live.values(), AccountInfo::name),
                Database.column(live.values(), account -> account.cloud().storedName()));
    }

    @Override
    public List<String> liveMachines(String account) {
        return database.query(
                row -> row.getString(1), "select name from live_machine where account = ? order by name", account);
    }

    /** One index probe for each account, however many machines there are. */
    @Override
    public List<AccountInfo> accountsInUse() {
        return database.query(row -> new AccountInfo(row.getString(1), new CloudKind(row.getString(2))), """
                with recursive found as (
                    (select account, cloud from live_machine order by account limit 1)
                    union all
                    select next.* from found, lateral (
                        select account, cloud from live_machine where account > found.account order by account limit 1) next)
                select * from found""");
    }

    @Override
    public void openAttempts(Map<String, Machine> machineByToken) {
        database.update(
                "insert into attempt (token, account, installation) select * from unnest(?, ?, ?) on conflict do nothing",
                Database.column(machineByToken.keySet()),
                Database.column(machineByToken.values(), Machine::account),
                Database.column(
                        machineByToken.values(), machine -> machine.order().installation()));
    }

    @Override
    public void closeAttempts(Map<String, ClosedAttempt> attemptByToken) {
        Collection<ClosedAttempt> closed = attemptByToken.values();
        database.update(
                """
                update attempt set closed = true, noted_at = now(), name = ended.name, uid = ended.uid, delete_reason = ended.reason
                from unnest(?, ?, ?, ?) as ended (token, name, uid, reason) where attempt.token = ended.token""",
                Database.column(attemptByToken.keySet()),
                Database.column(closed, ClosedAttempt::name),
                Database.column(closed, ClosedAttempt::uid),
                Database.column(
                        closed,
                        attempt -> attempt.reason() == null
                                ? null
                                : attempt.reason().id()));
    }

    @Override
    public Optional<String> installationIn(String account) {
        return database
                .query(
                        row -> row.getString(1),
                        "(select installation from attempt where account = ? limit 1) union all select installation from used_account where account = ?",
                        account,
                        account)
                .stream()
                .findFirst();
    }

    @Override
    public void noteUse(Set<String> accounts, String installation) {
        database.update(
                "insert into used_account select unnest(?), ? order by 1 on conflict do nothing",
                Database.column(accounts),
                installation);
    }

    @Override
    public void noteRestored() {
        database.update("insert into restored values (true) on conflict do nothing");
    }

    @Override
    public boolean isRestored() {
        return !database.query(row -> row.getBoolean(1), "select restored from restored")
                .isEmpty();
    }

    @Override
    public int removeAttemptsClosedFor(Duration time, int limit) {
        return database.query(row -> row.getInt(1), """
            with removed as (
                delete from attempt where token = any (array(
                    select token from attempt where closed and noted_at < now() - make_interval(secs => ?) limit ?))
                returning account, installation
            ), noted as (
                insert into used_account select distinct * from removed on conflict do nothing
            )
            select count(*) from removed""", time.toSeconds(), limit)
                .get(0);
    }

    @Override
    public Map<String, Optional<ClosedAttempt>> lookUp(Set<String> tokens) {
        return database
                .query(
                        row -> Map.entry(row.getString(1), closed(row)),
                        "select token, closed, name, uid, delete_reason from attempt where token = any (?)",
                        Database.column(tokens))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public void saveAnnounced(List<AccountStatus> accounts) {
        database.update(
                """
                insert into announced_account select * from unnest(?, ?, ?) order by 1
                on conflict (account) do update set cloud = excluded.cloud, status = excluded.status""",
                Database.column(accounts, AccountStatus::name),
                Database.column(accounts, account -> account.cloud().storedName()),
                Database.column(accounts, Json::write));
    }

    @Override
    public List<String> removeAnnounced(Set<CloudKind> clouds, Set<String> kept) {
        return database.query(
                row -> row.getString(1),
                "delete from announced_account where cloud = any (?) and account <> all (?) returning account",
                Database.column(clouds, CloudKind::storedName),
                Database.column(kept));
    }

    @Override
    public List<AccountStatus> lockAnnounced(Set<String> names) {
        return database.query(
                row -> Json.read(row.getString(1), AccountStatus.class),
                "select status from announced_account where account = any (?) order by account for update",
                Database.column(names));
    }

    @Override
    public void setPaused(String account, boolean paused) {
        database.update(
                paused
                        ? "insert into paused_account values (?) on conflict do nothing"
                        : "delete from paused_account where account = ?",
                account);
    }

    @Override
    public void setLastWrite(String account, String id) {
        database.update(
                "insert into last_write values (?, ?) on conflict (account) do update set id = excluded.id",
                account,
                id);
    }

    @Override
    public Optional<String> lastWrite(String account) {
        return database.query(row -> row.getString(1), "select id from last_write where account = ?", account).stream()
                .findFirst();
    }

    @Override
    public Set<String> pausedAccounts() {
        return Set.copyOf(database.query(row -> row.getString(1), "select account from paused_account"));
    }

    private static Optional<ClosedAttempt> closed(ResultSet row) throws SQLException {
        DeleteReason reason = Named.parse(DeleteReason.class, requireNonNullElse(row.getString(5), ""))
                .orElse(null);
        return row.getBoolean(2)
                ? Optional.of(new ClosedAttempt(row.getString(3), row.getString(4), reason))
                : Optional.empty();
    }
}
