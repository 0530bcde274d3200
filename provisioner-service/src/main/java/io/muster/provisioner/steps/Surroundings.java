package io.muster.provisioner.steps;

import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.spec.Secret;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that the steps need from outside, so that a simulation can supply it.
 *
 * @param calls runs cloud calls, which block
 * @param results runs their results on the worker's own thread
 * @param secrets opens a secret, or gives nothing if it was sealed with another key
 */
public record Surroundings(
        InstantSource clock,
        Supplier<String> tokens,
        Executor calls,
        Executor results,
        Function<Secret, Optional<String>> secrets,
        TokenIndex index) {

    /** What the log says of every token there has been. It may block, so it is asked like a cloud. */
    public interface TokenIndex {
        /** Those of the tokens that the log knows, each with its attempt if that is closed. */
        Map<String, Optional<ClosedAttempt>> lookUp(Set<String> tokens);
    }
}
