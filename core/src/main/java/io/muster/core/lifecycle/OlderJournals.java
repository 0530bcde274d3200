package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Activity;

/** Reads a journal that release 0.1.0 stored as this release would have folded it. Any other comes back unchanged. */
public final class OlderJournals {
    private OlderJournals() {}

    public static Journal upgrade(Journal stored) {
        Machine machine = stored.machine();
        if (machine == null) {
            return stored;
        }
        Draft draft = new Draft(machine, machine.since());
        Trouble setback = machine.setback();
        // That release condemned an instance as soon as it lost sight of it.
        boolean condemnedUnasked = draft.isIn(Stage.CONDEMNED)
                && setback != null
                && setback.failure().during() == Activity.RUN;
        if (condemnedUnasked) {
            draft.enter(Stage.LOST);
            if (requireNonNull(setback).verdict() instanceof Verdict.Retry) {
                draft.rebuild(false);
            }
        } else if (machine.obstacle() != null || Obstacle.of(machine.shownTrouble(), null, machine.since()) == null) {
            return stored;
        }
        return new Journal(
                stored.name(),
                stored.version(),
                stored.seen(),
                draft.finish(),
                null,
                stored.unread(),
                stored.requestOffset(),
                stored.frozen(),
                stored.incomplete(),
                stored.purging());
    }
}
