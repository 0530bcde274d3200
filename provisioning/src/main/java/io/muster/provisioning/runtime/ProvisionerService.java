package io.muster.provisioning.runtime;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.Pause;
import io.muster.core.event.Fact;
import io.muster.core.event.Report;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Marker;
import io.muster.core.spec.Names;
import io.muster.engine.Engine;
import io.muster.engine.Service;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.KeepHistory;
import io.muster.engine.store.DueSteps;
import io.muster.provisioning.worker.AccountWorker;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Hands each changed machine to the worker of its account, on whichever replica that runs. */
public final class ProvisionerService implements Service {
    private static final int ATTEMPTS_AT_ONCE = 20_000;

    private final Engine engine;
    private final ProvisionerTables tables;
    private final Consumer<List<String>> notifyReplicas;
    private final Dispatcher dispatcher;

    /**
     * @param notifyReplicas has the other replicas {@link Dispatcher#wake} these accounts once the caller's transaction commits.
     *     If that is lost, their next round finds the steps.
     */
    public ProvisionerService(
            Engine engine,
            ProvisionerTables tables,
            Dispatcher.Settings settings,
            Consumer<List<String>> notifyReplicas) {
        this.engine = engine;
        this.tables = tables;
        this.notifyReplicas = notifyReplicas;
        dispatcher = new Dispatcher(engine, tables, settings);
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    @Override
    public void start() {
        dispatcher.start();
    }

    @Override
    public void stop() {
        dispatcher.stop();
    }

    @Override
    public Map<Topic, Consumer<List<LogRecord>>> readers() {
        return Map.of(
                Topic.PAUSES,
                records -> engine.positions().once(records, fresh -> {
                    fresh.forEach(this::notePause);
                    engine.store().afterCommit(dispatcher::roundSoon);
                }));
    }

    @Override
    public void apply(List<Change> changes) {
        followLiveMachines(changes);
        followAttempts(changes);
        Set<DueSteps.Due> due = new LinkedHashSet<>();
        for (Change change : changes) {
            // A machine that has moved to another account is news to both workers.
            Stream.of(change.before(), change.after())
                    .flatMap(journal -> Stream.ofNullable(journal.machine()))
                    .forEachOrdered(machine -> due.add(new DueSteps.Due(machine.account(), machine.name())));
        }
        engine.store().dueSteps().add(due);
        List<String> accounts = due.stream().map(DueSteps.Due::lane).distinct().toList();
        notifyReplicas.accept(
                accounts.stream().filter(account -> !dispatcher.runs(account)).toList());
        engine.store().afterCommit(() -> accounts.forEach(dispatcher::wake));
    }

    @Override
    public void inherit(Marker.Installation installation) {
        tables.noteUse(installation.accounts(), installation.id());
        if (installation.restored()) {
            tables.noteRestored();
        }
    }

    @Override
    public void trim(KeepHistory keep) {
        int removed;
        do {
            removed = engine.store().call(() -> tables.removeAttemptsClosedFor(keep.time(), ATTEMPTS_AT_ONCE));
        } while (removed == ATTEMPTS_AT_ONCE);
    }

    private void followLiveMachines(List<Change> changes) {
        Map<String, Optional<AccountInfo>> moved = new HashMap<>();
        for (Change change : changes) {
            Optional<AccountInfo> account = accountIfLive(change.after());
            if (!account.equals(accountIfLive(change.before()))) {
                moved.put(change.after().name(), account);
            }
        }
        if (!moved.isEmpty()) {
            tables.setLive(moved);
        }
    }

    private void followAttempts(List<Change> changes) {
        Map<String, Machine> opened = new HashMap<>();
        Map<String, ClosedAttempt> closed = new HashMap<>();
        for (Change change : changes) {
            Fact fact =
                    change.counts() && change.event() != null ? change.event().fact() : null;
            Machine machine = change.after().machine();
            if (change.event() == null && machine != null && machine.attempt() != null) {
                // A snapshot stands for the event that opened it.
                opened.put(machine.attempt().token(), machine);
            } else if (fact instanceof Report.AttemptStarted started) {
                opened.put(started.token(), requireNonNull(change.after().machine()));
            } else if (fact instanceof Report.AdoptionStarted started) {
                opened.put(started.token(), requireNonNull(change.after().machine()));
            } else if (fact instanceof Report.AttemptClosed ended) {
                closed.put(
                        ended.token(),
                        ClosedAttempt.of(requireNonNull(change.before().machine())));
            }
        }
        if (!opened.isEmpty()) {
            tables.openAttempts(opened);
        }
        if (!closed.isEmpty()) {
            tables.closeAttempts(closed);
        }
    }

    private void notePause(LogRecord record) {
        Json.readWhole(record.value(), Pause.class)
                .filter(pause -> Names.isValidForAccount(pause.account()))
                .ifPresentOrElse(
                        pause -> tables.setPaused(pause.account(), pause.paused()),
                        () -> engine.deadLetters().send(record, "not a pause of an account"));
    }

    private static Optional<AccountInfo> accountIfLive(Journal journal) {
        return Optional.ofNullable(journal.machine())
                .filter(AccountWorker::isLive)
                .map(machine ->
                        new AccountInfo(machine.account(), machine.activeSpec().cloud()));
    }
}
