package io.muster.engine;

import io.muster.engine.log.DeadLetters;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.offsets.Positions;
import io.muster.engine.offsets.Progress;
import io.muster.engine.outbox.Outbox;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.retention.KeepHistory;
import io.muster.engine.retention.Snapshots;
import io.muster.engine.runtime.Exit;
import io.muster.engine.runtime.FatalException;
import io.muster.engine.runtime.Scheduler;
import io.muster.engine.store.Store;
import java.time.InstantSource;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The parts that one replica of any service works with. The first six come from outside: PostgreSQL, Kafka and threads in
 * production, and their in-memory counterparts in the simulation.
 *
 * @param ids gives a new, unique id at each call
 * @param keepHistory null if history is kept for ever
 */
public record Engine(
        Store store,
        Log log,
        Scheduler scheduler,
        InstantSource clock,
        Supplier<String> ids,
        Exit exit,
        Positions positions,
        Progress progress,
        OutboxRelay relay,
        Outbox outbox,
        DeadLetters deadLetters,
        Snapshots snapshots,
        @Nullable KeepHistory keepHistory) {

    /** Its records are published under the name of the {@code service}. */
    public record Settings(
            String service,
            boolean acceptsLostEvents,
            @Nullable KeepHistory keepHistory) {}

    public static Engine of(
            Settings settings,
            Store store,
            Log log,
            Scheduler scheduler,
            InstantSource clock,
            Supplier<String> ids,
            Exit exit) {
        Positions positions = new Positions(store, scheduler.signal());
        OutboxRelay relay = new OutboxRelay(store, log, scheduler);
        Snapshots snapshots = new Snapshots(log);
        return new Engine(
                store,
                log,
                scheduler,
                clock,
                ids,
                exit,
                positions,
                new Progress(store, positions, log, snapshots, exit, settings.acceptsLostEvents()),
                relay,
                new Outbox(settings.service(), store, relay),
                new DeadLetters(log),
                snapshots,
                settings.keepHistory());
    }

    /** Tells a failure of the store or the log, which waiting mends, from a bug, which it does not. */
    public boolean isOutage(Throwable failure) {
        return store.isOutage(failure) || isOutageOfLog(failure);
    }

    /** A process that is about to exit counts too, since its successor will answer. */
    public static boolean isOutageOfLog(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .anyMatch(cause -> cause instanceof LogUnavailableException || cause instanceof FatalException);
    }
}
