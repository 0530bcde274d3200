package io.muster.provisioner.simulation;

import static java.util.stream.Collectors.toMap;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Durations;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.CloudException;
import io.muster.provisioner.cloud.Permit;
import io.muster.provisioner.steps.AccountWorker;
import io.muster.provisioner.steps.Filing;
import io.muster.provisioner.steps.Surroundings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Drives the production {@link AccountWorker} for one leased account, in the order that {@code AccountRunner} does. */
final class Runner implements Permit {

    final long epoch;

    private final ProvisionerReplica replica;
    private final World world;
    private final Tenancy account;
    private final AccountWorker worker;
    private final List<Runnable> results = new ArrayList<>();

    private Tenancy.Entry connected;
    private Instant leaseEnd;
    private Instant nextTurn = Instant.MAX;
    private boolean loaded;
    private boolean paused;
    private boolean stalled;
    private boolean draining;

    Runner(ProvisionerReplica replica, Tenancy account, long epoch) {
        this.replica = replica;
        this.account = account;
        this.epoch = epoch;
        world = replica.world;
        connected = account.entry;
        Surroundings surroundings = new Surroundings(
                replica.clock,
                () -> world.newId("token"),
                call -> replica.after(world.latency(), call),
                result -> replica.after(
                        world.chance(world.weather.callFaults()) ? world.upTo(CALL_TIMEOUT) : world.latency(), () -> {
                            results.add(result);
                            wake(Duration.ZERO);
                        }),
                Specs.VAULT::open,
                this::closed);
        worker = new AccountWorker(surroundings, account.settings(), connect());
        renewed(true);
        wake(Duration.ZERO);
    }

    boolean renewed(boolean held) {
        leaseEnd = world.now().plus(held ? ProvisionerReplica.LEASE : Duration.ZERO);
        if (stalled || paused != account.paused || !connected.equals(account.entry)) {
            wake(Duration.ZERO);
        }
        return held;
    }

    void drain() {
        draining = true;
        wake(Duration.ZERO);
    }

    boolean isDrained() {
        return worker.isQuiet() || !replica.holds(account.name(), epoch);
    }

    @Override
    public void check(Operation operation) {
        if (!coversCall()) {
            throw CloudException.of(Finding.INTERRUPTED, operation, "The lease does not cover the call.");
        }
    }

    void wake(Duration delay) {
        Instant at = world.now().plus(delay);
        if (at.isBefore(nextTurn)) {
            nextTurn = at;
            replica.after(delay, () -> {
                if (at.equals(nextTurn)) {
                    nextTurn = Instant.MAX;
                    turn();
                }
            });
        }
    }

    private void turn() {
        if (!replica.attempt(this::work)) {
            loaded = false;
            wake(Duration.ofSeconds(1));
        }
    }

    private void work() {
        while (!results.isEmpty()) {
            results.remove(0).run();
        }
        if (!file()) {
            return;
        }
        read();
        if (!connected.equals(account.entry)) {
            connected = account.entry;
            worker.reconnect(account.settings(), connect());
        }
        paused = account.paused;
        worker.pause(paused);
        if (draining) {
            worker.stop();
        }
        stalled = !coversCall() && !draining;
        Instant next = stalled ? Instant.MAX : worker.tick();
        if (file() && !next.equals(Instant.MAX)) {
            wake(Durations.longer(Duration.between(replica.clock.instant(), next), Duration.ZERO));
        }
    }

    /** False if another replica has the account. */
    private boolean file() {
        if (!replica.holds(account.name(), epoch)) {
            return false;
        }
        List<Filing> filings = worker.filings();
        if (!filings.isEmpty()) {
            worker.filed(replica.commitAndPost(
                    () -> filings.stream().map(this::write).toList()));
        }
        return true;
    }

    private Journal write(Filing filing) {
        Journal journal = replica.tables().journal(filing.name());
        for (Report report : filing.reports()) {
            journal = journal.write(filing.uid(), report, replica.clock.instant());
        }
        replica.tables().write(journal);
        return journal;
    }

    private void read() {
        Tables tables = replica.tables();
        if (!loaded) {
            if (tables.tokens.values().stream()
                    .anyMatch(token -> token.account().equals(account.name()))) {
                worker.sweepFor(RequestReplica.INSTALLATION);
            }
            tables.journals.values().forEach(worker::update);
            loaded = true;
        }
        if (!tables.due(account.name()).isEmpty()) {
            replica.commit(() -> tables.takeDue(account.name())).forEach(worker::update);
        }
    }

    private Map<String, Optional<ClosedAttempt>> closed(Set<String> tokens) {
        Map<String, Tables.Token> known = replica.tables().tokens;
        return tokens.stream()
                .filter(known::containsKey)
                .collect(toMap(token -> token, token -> known.get(token).closed()));
    }

    private boolean coversCall() {
        return leaseEnd.isAfter(world.now().plus(CALL_TIMEOUT));
    }

    private Cloud connect() {
        return new Wire(replica, this, connected.project());
    }
}
