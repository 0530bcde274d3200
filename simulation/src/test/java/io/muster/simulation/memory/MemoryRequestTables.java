package io.muster.simulation.memory;

import static java.util.stream.Collectors.toMap;

import io.muster.core.access.NamePatterns;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.AuditEntry;
import io.muster.core.api.Reply;
import io.muster.engine.pools.PoolTables;
import io.muster.engine.requests.RequestTables;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public final class MemoryRequestTables implements RequestTables {
    private record Obeyed(ObeyedRequest request, Instant at) {}

    /** All that has been committed. It takes no part in a backup. */
    public final List<AuditEntry> audit = new ArrayList<>();

    private final MemoryDatabase database;
    private final InstantSource clock;
    private final PoolTables pools;
    private final MemoryDatabase.Table<String, Instant> over;
    private final MemoryDatabase.Table<Boolean, String> installation;
    private final MemoryDatabase.Table<String, String> fleets;
    private final MemoryDatabase.Table<String, Boolean> troubled;
    private final MemoryDatabase.Table<String, Instant> expiries;
    private final MemoryDatabase.Table<String, Obeyed> obeyed;
    private final MemoryDatabase.Table<String, AccountStatus> accounts;

    public MemoryRequestTables(MemoryDatabase database, InstantSource clock) {
        this.clock = clock;
        this.database = database;
        over = database.table();
        installation = database.table();
        fleets = database.table();
        troubled = database.table();
        expiries = database.table();
        obeyed = database.table();
        accounts = database.table();
        pools = new MemoryPoolTables(database);
    }

    @Override
    public PoolTables pools() {
        return pools;
    }

    @Override
    public Optional<String> installation() {
        return Optional.ofNullable(installation.get(true));
    }

    @Override
    public void adoptInstallation(String id) {
        installation.putIfAbsent(true, id);
    }

    @Override
    public void setFleets(Map<String, String> fleetByName) {
        fleetByName.forEach(fleets::put);
        fleetByName.keySet().forEach(name -> over.put(name, null));
    }

    @Override
    public void setOver(Map<String, Instant> timeByName) {
        timeByName.forEach(over::put);
    }

    @Override
    public List<String> overBefore(Instant time, String cursor, int limit) {
        return over.keysWhere(time::isAfter).stream()
                .filter(name -> name.compareTo(cursor) > 0)
                .limit(limit)
                .toList();
    }

    @Override
    public void removeMachines(Collection<String> names) {
        names.forEach(name -> {
            fleets.put(name, null);
            over.put(name, null);
        });
    }

    @Override
    public Headcount headcount(NamePatterns wanted) {
        return new Headcount(
                (int) fleets.keysWhere(wanted::contains).stream()
                        .filter(name -> over.get(name) == null)
                        .count(),
                pools.poolsLike(wanted).stream()
                        .collect(toMap(
                                pool -> pool,
                                pool -> pools.members().of(pool, false).size())));
    }

    @Override
    public void lockTeam(String name) {}

    @Override
    public void addToAudit(List<AuditEntry> entries) {
        database.whenDurable(() -> audit.addAll(entries));
    }

    @Override
    public List<String> members(Collection<String> wanted) {
        return fleets.keysWhere(wanted::contains);
    }

    @Override
    public void setTroubled(Map<String, Boolean> troubledByName) {
        troubledByName.forEach(troubled::put);
    }

    @Override
    public List<String> troubled() {
        return troubled.keysWhere(Boolean::booleanValue);
    }

    @Override
    public void setExpiries(Map<String, Optional<Instant>> timeByName) {
        timeByName.forEach((name, time) -> expiries.put(name, time.orElse(null)));
    }

    @Override
    public Optional<Instant> firstExpiry() {
        return expiries.rows().values().stream().min(Comparator.naturalOrder());
    }

    @Override
    public List<String> expiredBy(Instant time, int limit) {
        return expiries.keysWhere(at -> !at.isAfter(time)).stream()
                .sorted(Comparator.comparing(expiries::get))
                .limit(limit)
                .toList();
    }

    @Override
    public Optional<ObeyedRequest> claimRequest(String id, String fingerprint) {
        Optional<ObeyedRequest> earlier = Optional.ofNullable(obeyed.get(id)).map(Obeyed::request);
        obeyed.putIfAbsent(id, new Obeyed(new ObeyedRequest(fingerprint, null), clock.instant()));
        return earlier;
    }

    @Override
    public void rememberReply(String id, Reply reply) {
        Obeyed claimed = obeyed.get(id);
        obeyed.put(id, new Obeyed(new ObeyedRequest(claimed.request().fingerprint(), reply), claimed.at()));
    }

    @Override
    public void requestsFoundInLog(Map<String, Instant> timeById) {
        timeById.forEach((id, at) -> obeyed.putIfAbsent(id, new Obeyed(new ObeyedRequest(null, null), at)));
    }

    @Override
    public void forgetRequestsOlderThan(Duration age) {
        obeyed.keysWhere(row -> row.at().plus(age).isBefore(clock.instant())).forEach(id -> obeyed.put(id, null));
    }

    @Override
    public List<AccountStatus> accounts() {
        return List.copyOf(accounts.rows().values());
    }

    @Override
    public void saveAccount(AccountStatus account) {
        accounts.put(account.name(), account);
    }

    @Override
    public void removeAccount(String name) {
        accounts.put(name, null);
    }
}
