package io.muster.simulation.memory;

import static java.util.stream.Collectors.toMap;

import io.muster.core.api.AccountStatus;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.CloudKind;
import io.muster.provisioning.runtime.AccountInfo;
import io.muster.provisioning.runtime.ProvisionerTables;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

public final class MemoryProvisionerTables implements ProvisionerTables {
    private record AttemptRow(String account, String installation, Optional<ClosedAttempt> closed, Instant at) {}

    private final InstantSource clock;
    private final MemoryDatabase.Table<String, String> used;

    private final MemoryDatabase.Table<String, AccountInfo> live;
    private final MemoryDatabase.Table<String, AttemptRow> attempts;
    private final MemoryDatabase.Table<String, AccountStatus> announced;
    private final MemoryDatabase.Table<String, Boolean> paused;
    private final MemoryDatabase.Table<String, String> lastWrites;
    private final MemoryDatabase.Table<String, Boolean> restored;

    public MemoryProvisionerTables(MemoryDatabase database, InstantSource clock) {
        this.clock = clock;
        used = database.table();
        live = database.table();
        attempts = database.table();
        announced = database.table();
        paused = database.table();
        lastWrites = database.table();
        restored = database.table();
    }

    @Override
    public void setLive(Map<String, Optional<AccountInfo>> accountByName) {
        accountByName.forEach((name, account) -> live.put(name, account.orElse(null)));
    }

    @Override
    public List<String> liveMachines(String account) {
        return live.keysWhere(info -> info.name().equals(account));
    }

    @Override
    public List<AccountInfo> accountsInUse() {
        return List.copyOf(new LinkedHashSet<>(live.rows().values()));
    }

    @Override
    public void openAttempts(Map<String, Machine> machineByToken) {
        machineByToken.forEach((token, machine) -> attempts.putIfAbsent(
                token,
                new AttemptRow(machine.account(), machine.order().installation(), Optional.empty(), clock.instant())));
    }

    @Override
    public void closeAttempts(Map<String, ClosedAttempt> attemptByToken) {
        attemptByToken.forEach((token, closed) -> {
            AttemptRow open = attempts.get(token);
            attempts.put(
                    token, new AttemptRow(open.account(), open.installation(), Optional.of(closed), clock.instant()));
        });
    }

    @Override
    public Optional<String> installationIn(String account) {
        return attempts.rows().values().stream()
                .filter(row -> row.account().equals(account))
                .map(AttemptRow::installation)
                .findFirst()
                .or(() -> Optional.ofNullable(used.get(account)));
    }

    @Override
    public void noteUse(Set<String> accounts, String installation) {
        accounts.forEach(account -> used.putIfAbsent(account, installation));
    }

    @Override
    public void noteRestored() {
        restored.put("", true);
    }

    @Override
    public boolean isRestored() {
        return restored.get("") != null;
    }

    @Override
    public int removeAttemptsClosedFor(Duration time, int limit) {
        for (String token : attempts.keysWhere(
                row -> row.closed().isPresent() && row.at().plus(time).isBefore(clock.instant()))) {
            used.putIfAbsent(attempts.get(token).account(), attempts.get(token).installation());
            attempts.put(token, null);
        }
        return 0;
    }

    @Override
    public Map<String, Optional<ClosedAttempt>> lookUp(Set<String> tokens) {
        return tokens.stream()
                .filter(attempts.rows()::containsKey)
                .collect(toMap(token -> token, token -> attempts.get(token).closed()));
    }

    @Override
    public void saveAnnounced(List<AccountStatus> accounts) {
        accounts.forEach(account -> announced.put(account.name(), account));
    }

    @Override
    public List<String> removeAnnounced(Set<CloudKind> clouds, Set<String> kept) {
        List<String> names =
                announced.keysWhere(account -> clouds.contains(account.cloud()) && !kept.contains(account.name()));
        names.forEach(name -> announced.put(name, null));
        return names;
    }

    @Override
    public List<AccountStatus> lockAnnounced(Set<String> names) {
        return names.stream().map(announced::get).filter(Objects::nonNull).toList();
    }

    @Override
    public void setLastWrite(String account, String id) {
        lastWrites.put(account, id);
    }

    @Override
    public Optional<String> lastWrite(String account) {
        return Optional.ofNullable(lastWrites.get(account));
    }

    @Override
    public void setPaused(String account, boolean wanted) {
        paused.put(account, wanted);
    }

    @Override
    public Set<String> pausedAccounts() {
        return Set.copyOf(paused.keysWhere(Boolean::booleanValue));
    }
}
