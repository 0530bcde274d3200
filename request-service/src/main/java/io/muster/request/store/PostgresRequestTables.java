package io.muster.request.store;

import static java.util.stream.Collectors.toMap;

import io.muster.core.access.NamePatterns;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.AuditEntry;
import io.muster.core.api.Reply;
import io.muster.core.json.Json;
import io.muster.engine.pools.PoolTables;
import io.muster.engine.requests.RequestTables;
import io.muster.messaging.store.Database;
import io.muster.request.access.AuditTable;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Accounts are entities. The rest is written a batch at a time, or must not fail on a conflict, and so is SQL. */
@Singleton
public class PostgresRequestTables implements RequestTables {
    private final Database database;
    private final AuditTable audit;

    PostgresRequestTables(Database database, AuditTable audit) {
        this.audit = audit;
        this.database = database;
    }

    @Override
    public Optional<String> installation() {
        return database.query(row -> row.getString(1), "select id from installation").stream()
                .findFirst();
    }

    @Override
    public void adoptInstallation(String id) {
        database.update("insert into installation (id) values (?) on conflict do nothing", id);
    }

    @Override
    public PoolTables pools() {
        return new PostgresPoolTables(database);
    }

    @Override
    public void setFleets(Map<String, String> fleetByName) {
        if (!fleetByName.isEmpty()) {
            database.update("""
                    insert into fleet_member select * from unnest(?, ?)
                    on conflict (name) do update set fleet = excluded.fleet, over_at = null
                    where fleet_member.fleet <> excluded.fleet or fleet_member.over_at is not null""", Database.column(fleetByName.keySet()), Database.column(fleetByName.values()));
        }
    }

    @Override
    public void setOver(Map<String, Instant> timeByName) {
        database.update(
                "update fleet_member set over_at = given.at from unnest(?, ?::timestamptz[]) as given (name, at) where fleet_member.name = given.name",
                Database.column(timeByName.keySet()),
                Database.times(timeByName.values(), time -> time));
    }

    /** For what release 0.1.0 has folded, which noted no ends. */
    public void catchUpOnOlderRelease() {
        database.update("""
            update fleet_member set over_at = ended.at
            from (select name, case when state like '%"unread":[]%' and state ~ '"phase":"(destroyed|forgotten)"' then
                      case when state::json #>> '{machine,phase}' in ('destroyed', 'forgotten')
                           then (state::json #>> '{machine,since}')::timestamptz end end as at
                  from journal) as ended
            where fleet_member.name = ended.name and (fleet_member.over_at is null) <> (ended.at is null)""");
        database.update("delete from census");
    }

    @Override
    public List<String> overBefore(Instant time, String cursor, int limit) {
        return database.query(
                row -> row.getString(1),
                "select name from fleet_member where name > ? and over_at < ?::timestamptz order by name limit ?",
                cursor,
                time.toString(),
                limit);
    }

    @Override
    public void removeMachines(Collection<String> names) {
        database.update("delete from fleet_member where name = any (?)", Database.column(names));
    }

    @Override
    public Headcount headcount(NamePatterns fleets) {
        Map<String, Integer> byPool = database
                .query(row -> Map.entry(row.getString(1), row.getInt(2)), """
                    select coalesce(pool, ''), count(*)
                    from fleet_member left join pool_member on pool_member.name = fleet_member.name and not claimed
                    where over_at is null and fleet like any (?) group by 1""", Database.column(fleets.forLike()))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        return new Headcount(
                byPool.values().stream().mapToInt(Integer::intValue).sum(), byPool);
    }

    @Override
    public void lockTeam(String name) {
        database.query(
                row -> true, "select pg_advisory_xact_lock('fleet_member'::regclass::oid::integer, hashtext(?))", name);
    }

    @Override
    public void addToAudit(List<AuditEntry> entries) {
        audit.add(entries);
    }

    @Override
    public List<String> members(Collection<String> fleets) {
        return database.query(
                row -> row.getString(1),
                "select name from fleet_member where fleet = any (?) order by name",
                Database.column(fleets));
    }

    @Override
    public void setTroubled(Map<String, Boolean> troubledByName) {
        if (!troubledByName.isEmpty()) {
            List<String> troubled = troubledByName.entrySet().stream()
                    .filter(Map.Entry::getValue)
                    .map(Map.Entry::getKey)
                    .toList();
            database.update(
                    "delete from troubled_machine where name = any (?)", Database.column(troubledByName.keySet()));
            database.update("insert into troubled_machine select unnest(?)", Database.column(troubled));
        }
    }

    @Override
    public List<String> troubled() {
        return database.query(row -> row.getString(1), "select name from troubled_machine order by name");
    }

    @Override
    public void setExpiries(Map<String, Optional<Instant>> timeByName) {
        Map<String, Instant> set = new TreeMap<>();
        timeByName.forEach((name, time) -> time.ifPresent(at -> set.put(name, at)));
        database.update("delete from expiry where name = any (?)", Database.column(timeByName.keySet()));
        database.update(
                "insert into expiry select * from unnest(?, ?::timestamptz[])",
                Database.column(set.keySet()),
                Database.times(set.values(), time -> time));
    }

    @Override
    public Optional<Instant> firstExpiry() {
        return database
                .query(row -> row.getTimestamp(1).toInstant(), "select at from expiry order by at limit 1")
                .stream()
                .findFirst();
    }

    @Override
    public List<String> expiredBy(Instant time, int limit) {
        return database.query(
                row -> row.getString(1),
                "select name from expiry where at <= ?::timestamptz order by at limit ?",
                time.toString(),
                limit);
    }

    @Override
    public Optional<ObeyedRequest> claimRequest(String id, String fingerprint) {
        String claim = "insert into obeyed_request (request_id, fingerprint) values (?, ?) on conflict do nothing";
        if (database.update(claim, id, fingerprint) == 1) {
            return Optional.empty();
        }
        return database
                .query(
                        row -> new ObeyedRequest(
                                row.getString(1),
                                row.getString(2) == null ? null : Json.read(row.getString(2), Reply.class)),
                        "select fingerprint, reply from obeyed_request where request_id = ?",
                        id)
                .stream()
                .findFirst();
    }

    @Override
    public void rememberReply(String id, Reply reply) {
        database.update("update obeyed_request set reply = ? where request_id = ?", Json.write(reply), id);
    }

    @Override
    public void requestsFoundInLog(Map<String, Instant> timeById) {
        if (!timeById.isEmpty()) {
            database.update(
                    "insert into obeyed_request (request_id, at) select * from unnest(?, ?::timestamptz[]) on conflict do nothing",
                    Database.column(timeById.keySet()),
                    Database.times(timeById.values(), time -> time));
        }
    }

    @Override
    public void forgetRequestsOlderThan(Duration age) {
        database.update("delete from obeyed_request where at < now() - make_interval(secs => ?)", age.toSeconds());
    }

    @Override
    public List<AccountStatus> accounts() {
        return AccountRow.<AccountRow>listAll(Sort.by("name")).stream()
                .map(AccountRow::read)
                .toList();
    }

    @Override
    public void saveAccount(AccountStatus account) {
        AccountRow.getEntityManager().merge(new AccountRow(account));
    }

    @Override
    public void removeAccount(String name) {
        AccountRow.deleteById(name);
        // Without the flush, Hibernate could not save the same name again in this transaction.
        AccountRow.flush();
    }
}
