package io.muster.classifier;

import io.muster.core.event.Decision;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.messaging.Projection;
import io.muster.messaging.Worker;
import io.muster.messaging.kafka.Outbox;
import io.muster.messaging.kafka.Progress;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.DueSteps;
import io.muster.messaging.store.Journals;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jboss.logging.Logger;

@Singleton
class Decisions implements Projection {
    private static final Logger LOG = Logger.getLogger(Decisions.class);
    /** A long error takes tens of milliseconds to diagnose, and the database ends a transaction that idles for long. */
    private static final Duration LONGEST_BATCH = Duration.ofSeconds(2);

    private final Classifiers classifiers;
    private final Journals journals;
    private final Outbox outbox;
    private final InstantSource clock;
    private final Worker worker;

    Decisions(
            Classifiers classifiers,
            Database database,
            DueSteps steps,
            Progress progress,
            Journals journals,
            Outbox outbox,
            InstantSource clock) {
        this.classifiers = classifiers;
        this.journals = journals;
        this.outbox = outbox;
        this.clock = clock;
        worker = new Worker("decisions", database, steps, progress, this::decide);
    }

    void start(@Observes StartupEvent start) {
        worker.start();
    }

    void stop(@Observes ShutdownEvent stop) {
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
        Map<String, Journal> locked = journals.lock(names);
        Instant deadline = clock.instant().plus(LONGEST_BATCH);
        List<Journal> answered = new ArrayList<>();
        List<String> leftOver = new ArrayList<>();
        locked.forEach((name, journal) -> {
            if (answered.isEmpty() || clock.instant().isBefore(deadline)) {
                answered.add(decide(journal));
            } else {
                leftOver.add(name);
            }
        });
        outbox.write(locked, answered);
        worker.add(leftOver.stream());
    }

    private Journal decide(Journal journal) {
        Machine machine = journal.actionable().orElse(null);
        if (machine == null) {
            return journal;
        }
        Instant now = clock.instant();
        Journal answered = journal;
        try {
            for (Decision decision : classifiers.current().decide(machine, now)) {
                answered = answered.write(machine.order().uid(), decision, now);
            }
        } catch (RuntimeException bug) {
            // Failing the batch would stop every machine's decisions for good. This one's status will say that it is
            // overdue.
            LOG.errorf(bug, "No decision could be made for machine %s", machine.name());
        }
        return answered;
    }
}
