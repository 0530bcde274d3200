package io.muster.messaging;

import io.muster.core.text.Durations;
import io.muster.core.text.Texts;
import io.muster.engine.Engine;
import io.muster.engine.Replica;
import io.muster.engine.Service;
import io.muster.engine.log.DeadLetters;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.retention.KeepHistory;
import io.muster.engine.runtime.Exit;
import io.muster.engine.store.Journals;
import io.muster.engine.store.Store;
import io.muster.messaging.kafka.GroupOffsets;
import io.muster.messaging.kafka.KafkaLog;
import io.muster.messaging.runtime.ObserverOrder;
import io.muster.messaging.runtime.ThreadScheduler;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.PostgresStore;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.Readiness;

/** Makes the engine and its parts injectable, and runs the one {@link Service} that the application produces. */
final class Engines {
    @Produces
    @Singleton
    InstantSource clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }

    @Produces
    @Singleton
    Engine engine(
            @ConfigProperty(name = "quarkus.application.name") String service,
            @ConfigProperty(name = "muster.accept-lost-events") boolean acceptsLostEvents,
            @ConfigProperty(name = "muster.keep-history") Optional<String> keepHistory,
            Store store,
            KafkaLog log,
            InstantSource clock) {
        return Engine.of(
                new Engine.Settings(
                        service,
                        acceptsLostEvents,
                        keepHistory.map(Engines::keepHistory).orElse(null)),
                store,
                log,
                new ThreadScheduler(),
                clock,
                () -> UUID.randomUUID().toString(),
                new Exit(() -> Quarkus.asyncExit(1)));
    }

    @Produces
    @Singleton
    Replica replica(Engine engine, Service service, GroupOffsets offsets) {
        return new Replica(engine, service, offsets::commit);
    }

    @Produces
    @Singleton
    Store store(Database database) {
        return new PostgresStore(database);
    }

    @Produces
    @Singleton
    Journals journals(Store store) {
        return store.journals();
    }

    @Produces
    @Singleton
    Progress progress(Engine engine) {
        return engine.progress();
    }

    @Produces
    @Singleton
    OutboxRelay relay(Engine engine) {
        return engine.relay();
    }

    @Produces
    @Singleton
    DeadLetters deadLetters(Engine engine) {
        return engine.deadLetters();
    }

    @Produces
    @Singleton
    @Readiness
    HealthCheck caughtUp(Progress progress) {
        return new CaughtUpCheck("caught up with the log", Topic.EVENTS, progress);
    }

    static void start(@Observes StartupEvent start, Replica replica) {
        replica.start();
    }

    static void stop(@Observes @Priority(ObserverOrder.LAST) ShutdownEvent stop, Replica replica) {
        replica.stop();
    }

    private static KeepHistory keepHistory(String text) {
        return Durations.parse(text)
                .filter(time -> !time.isZero())
                .map(KeepHistory::new)
                .orElseThrow(() -> new IllegalStateException(
                        "MUSTER_KEEP_HISTORY must be a duration above zero with its unit, such as 90d, not "
                                + Texts.quoted(text)));
    }
}
