package io.muster.provisioning.worker;

import io.muster.core.spec.Secret;
import io.muster.provisioning.observing.TokenIndex;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that the steps need from outside.
 *
 * @param calls runs a call, which blocks, on another thread, and what that returns on the worker's own
 * @param secrets opens a secret, or gives nothing if it was sealed with another key
 */
public record WorkerContext(
        InstantSource clock,
        Supplier<String> tokens,
        Consumer<Supplier<Runnable>> calls,
        Function<Secret, Optional<String>> secrets,
        TokenIndex index) {}
