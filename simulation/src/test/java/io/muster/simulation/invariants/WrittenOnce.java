package io.muster.simulation.invariants;

import io.muster.core.event.Event;
import io.muster.core.event.Report;
import io.muster.engine.log.Topic;
import io.muster.simulation.Installation;
import java.util.HashMap;
import java.util.Map;

/** A provisioner never says the same thing twice under two sequence numbers. */
public final class WrittenOnce extends Invariant {
    private final Map<String, Long> sequenceByToken = new HashMap<>();

    public WrittenOnce(Installation muster) {
        super(muster);
        muster.services.log.onAppend(record -> {
            if (record.partition().topic() == Topic.EVENTS) {
                note(muster.log.events.get(muster.log.events.size() - 1));
            }
        });
    }

    private void note(Event event) {
        if (event.fact() instanceof Report.AttemptStarted started) {
            long first = sequenceByToken.computeIfAbsent(started.token(), any -> event.sequence());
            require(
                    first == event.sequence(),
                    () -> "attempt " + started.token() + " was started by events " + first + " and "
                            + event.sequence());
        }
    }
}
