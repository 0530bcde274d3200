package io.muster.provisioner.simulation;

import io.muster.core.diagnosis.Rulebook;
import io.muster.core.event.Decision;
import io.muster.core.event.Event;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.policy.Classifier;
import io.muster.core.policy.Policy;
import java.util.List;

/** classifier-service, with the production rules and policy. */
final class ClassifierReplica extends Replica {

    private static final Rulebook RULES = new Rulebook();
    private static final Policy POLICY = Policy.defaults();
    private static final String LANE = "decisions";

    private final Classifier classifier = new Classifier(RULES, POLICY, world.random);

    ClassifierReplica(String name, Service<?> service) {
        super(name, service);
    }

    @Override
    void boot() {
        super.boot();
        onFolded();
    }

    @Override
    void project(Journal before, Journal after, Event event) {
        if (after.actionable().filter(machine -> !machine.undecided().isEmpty()).isPresent()) {
            tables().due(LANE).add(after.name());
        }
    }

    @Override
    void onFolded() {
        if (!tables().due(LANE).isEmpty()) {
            after(world.latency(), this::decide);
        }
    }

    private void decide() {
        if (hasCaughtUp() && !tables().due(LANE).isEmpty()) {
            commitAndPost(() -> {
                List<Journal> due = tables().takeDue(LANE);
                due.forEach(journal -> tables().write(answered(journal)));
                return due;
            });
        }
    }

    private Journal answered(Journal journal) {
        Journal answered = journal;
        for (Machine machine : journal.actionable().stream().toList()) {
            for (Decision decision : classifier.decide(machine, clock.instant())) {
                answered = answered.write(machine.order().uid(), decision, clock.instant());
            }
        }
        return answered;
    }
}
