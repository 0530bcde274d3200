package io.muster.provisioning.worker;

import io.muster.provisioning.cloud.SpecSecrets;
import io.muster.provisioning.observing.TokenIndex;
import io.muster.provisioning.readiness.Prober;
import java.time.InstantSource;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * All that the steps need from outside.
 *
 * @param calls runs a call, which blocks, on another thread, and what that returns on the worker's own
 * @param prober gives its results on the worker's thread
 */
public record WorkerContext(
        InstantSource clock,
        Supplier<String> tokens,
        Consumer<Supplier<Runnable>> calls,
        SpecSecrets secrets,
        TokenIndex index,
        Prober prober) {}
