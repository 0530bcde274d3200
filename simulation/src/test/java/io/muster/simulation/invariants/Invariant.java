package io.muster.simulation.invariants;

import io.muster.simulation.Installation;
import java.util.function.Supplier;

/** A promise, judged on the clouds' records. Some watch every change, and some judge at a stage of the run. */
public abstract class Invariant {

    static final class Broken extends AssertionError {
        Broken(String message) {
            super(message);
        }
    }

    final Installation muster;

    Invariant(Installation muster) {
        this.muster = muster;
    }

    final void require(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new Broken(getClass().getSimpleName() + ": " + otherwise.get());
        }
    }
}
