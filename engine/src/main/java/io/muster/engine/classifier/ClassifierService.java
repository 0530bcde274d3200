package io.muster.engine.classifier;

import io.muster.core.event.Decision;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.policy.Classifier;
import io.muster.engine.Engine;
import io.muster.engine.QueueWorker;
import io.muster.engine.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Answers each failure in the log with a decision. */
public final class ClassifierService implements Service {
    private static final System.Logger LOG = System.getLogger(ClassifierService.class.getName());

    /** A long error takes tens of milliseconds to diagnose, and the database ends a transaction that idles for long. */
    private static final Duration LONGEST_BATCH = Duration.ofSeconds(2);

    private final Engine engine;
    private final Supplier<Classifier> classifiers;
    private final QueueWorker worker;

    /** {@code classifiers} gives the one with the rules and policy of the moment. */
    public ClassifierService(Engine engine, Supplier<Classifier> classifiers) {
        this.engine = engine;
        this.classifiers = classifiers;
        worker = new QueueWorker("decisions", engine, this::decide);
    }

    @Override
    public void start() {
        worker.start();
    }

    @Override
    public void stop() {
        worker.stop();
    }

    @Override
    public void apply(List<Change> changes) {
        worker.add(changes.stream()
                .flatMap(change -> change.after().actionable().stream())
                .filter(machine -> !machine.undecided().isEmpty())
                .map(Machine::name));
    }

    private void decide(List<String> names) {
        Map<String, Journal> locked = engine.store().journals().lock(names);
        Instant deadline = engine.clock().instant().plus(LONGEST_BATCH);
        List<Journal> answered = new ArrayList<>();
        List<String> leftOver = new ArrayList<>();
        locked.forEach((name, journal) -> {
            if (answered.isEmpty() || engine.clock().instant().isBefore(deadline)) {
                answered.add(decide(journal));
            } else {
                leftOver.add(name);
            }
        });
        engine.outbox().write(locked, answered);
        worker.add(leftOver.stream());
    }

    private Journal decide(Journal journal) {
        Machine machine = journal.actionable().orElse(null);
        if (machine == null) {
            return journal;
        }
        Instant now = engine.clock().instant();
        Journal answered = journal;
        try {
            for (Decision decision : classifiers.get().decide(machine, now)) {
                answered = answered.write(machine.order().uid(), decision, now);
            }
        } catch (RuntimeException bug) {
            // Failing the batch would stop every machine's decisions. This one's status will say that it is overdue.
            LOG.log(System.Logger.Level.ERROR, "No decision could be made for machine " + machine.name(), bug);
        }
        return answered;
    }
}
