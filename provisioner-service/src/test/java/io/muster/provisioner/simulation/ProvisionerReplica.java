package io.muster.provisioner.simulation;

import io.muster.core.event.Event;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Journal;
import io.muster.provisioner.cloud.Permit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** provisioner-service: it takes the leases that it can get, and keeps a {@link Runner} for each. */
final class ProvisionerReplica extends Replica {

    static final Duration LEASE = Permit.CALL_TIMEOUT.plusSeconds(10);

    private static final Duration ROUND = Duration.ofSeconds(4);

    private final List<Tenancy> accounts;
    private final Map<String, Runner> runners = new TreeMap<>();

    /** A replica that keeps its name takes its leases back at once after a restart. */
    private final boolean keepsItsName = world.chance(0.5);

    private String holder;
    private boolean draining;

    ProvisionerReplica(String name, Service<?> service, List<Tenancy> accounts) {
        super(name, service);
        this.accounts = accounts;
    }

    @Override
    void boot() {
        super.boot();
        holder = keepsItsName ? name : world.newId(name);
        draining = false;
        runners.clear();
        after(world.latency(), this::round);
    }

    /** SIGTERM. */
    void drain() {
        if (isRunning()) {
            world.note(() -> name + " drains");
            draining = true;
            runners.values().forEach(Runner::drain);
        }
    }

    @Override
    void project(Journal before, Journal after, Event event) {
        Stream.of(before, after)
                .flatMap(journal -> Stream.ofNullable(journal.machine()))
                .forEach(machine -> tables().due(machine.account()).add(machine.name()));
        if (after.version() == before.version()) {
            return;
        }
        if (event.fact() instanceof Report.AttemptStarted started) {
            tables().tokens
                    .putIfAbsent(
                            started.token(), new Tables.Token(after.machine().account(), Optional.empty()));
        } else if (event.fact() instanceof Report.AttemptClosed ended) {
            tables().tokens
                    .computeIfPresent(
                            ended.token(),
                            (any, token) ->
                                    new Tables.Token(token.account(), Optional.of(ClosedAttempt.of(before.machine()))));
        }
    }

    @Override
    void onFolded() {
        runners.forEach((account, runner) -> {
            if (!tables().due(account).isEmpty()) {
                runner.wake(world.latency());
            }
        });
    }

    boolean holds(String account, long epoch) {
        Tables.Lease lease = tables().leases.get(account);
        return lease != null && lease.holder().equals(holder) && lease.epoch() == epoch;
    }

    private void round() {
        if (draining && runners.values().stream().allMatch(Runner::isDrained)) {
            runners.forEach((account, runner) -> extend(account, runner.epoch, Duration.ZERO));
            kill(world.upToSeconds(5));
            return;
        }
        commit(() -> {
            runners.entrySet()
                    .removeIf(each -> !each.getValue().renewed(extend(each.getKey(), each.getValue().epoch, LEASE)));
            if (hasCaughtUp() && !draining) {
                accounts.stream()
                        .filter(account -> !runners.containsKey(account.name()))
                        .forEach(this::acquire);
            }
            return runners;
        });
        after(ROUND, this::round);
    }

    private boolean extend(String account, long epoch, Duration length) {
        boolean held = holds(account, epoch);
        if (held) {
            tables().leases
                    .put(account, new Tables.Lease(holder, epoch, world.now().plus(length)));
        }
        return held;
    }

    private void acquire(Tenancy account) {
        Tables.Lease former = tables().leases.get(account.name());
        if (former == null
                || former.expires().isBefore(world.now())
                || former.holder().equals(holder)) {
            long epoch = former == null ? 1 : former.epoch() + 1;
            world.note(() -> name + " takes " + account.name() + " at epoch " + epoch);
            tables().leases
                    .put(
                            account.name(),
                            new Tables.Lease(holder, epoch, world.now().plus(LEASE)));
            runners.put(account.name(), new Runner(this, account, epoch));
        }
    }
}
