package io.muster.request;

import io.muster.core.spec.Vault;
import io.muster.engine.Engine;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import io.muster.engine.requests.RequestService;
import io.muster.engine.requests.RequestTables;
import io.muster.engine.requests.UpgradeGate;
import io.muster.messaging.CaughtUpCheck;
import io.muster.messaging.kafka.BatchReader;
import io.muster.messaging.kafka.KafkaLog;
import io.muster.messaging.kafka.OlderReplicas;
import io.muster.messaging.kafka.SegmentAges;
import io.muster.messaging.kafka.TeamTopics;
import io.muster.messaging.runtime.SecretFiles;
import io.muster.messaging.store.Database;
import io.muster.request.monitoring.Telemetry;
import io.muster.request.store.PostgresRequestTables;
import io.muster.web.Teams;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Blocking;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.Readiness;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Puts this service's part of the engine together, and feeds it its topics. */
@Singleton
class Wiring {
    private final BatchReader batches;

    Wiring(BatchReader batches) {
        this.batches = batches;
    }

    @Incoming("requests")
    @Blocking
    CompletionStage<Void> requests(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return batches.read(batch);
    }

    @Incoming("accounts")
    @Blocking
    CompletionStage<Void> announcements(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return batches.read(batch);
    }

    @Produces
    @Singleton
    static Vault vault(@ConfigProperty(name = "muster.key-file") Path keyFile) {
        return new Vault(SecretFiles.read(keyFile, "MUSTER_KEY_FILE"));
    }

    @Produces
    @Singleton
    static RequestService service(
            Engine engine, RequestTables tables, Telemetry telemetry, Vault vault, Teams teams, UpgradeGate gate) {
        return new RequestService(
                engine, tables, new RequestService.Settings(vault, teams::current, gate), telemetry::follow);
    }

    @Produces
    @Singleton
    static OlderReplicas olderReplicas(
            KafkaLog broker, Database database, InstantSource clock, PostgresRequestTables tables) {
        return new OlderReplicas(
                broker,
                database,
                clock,
                List.of("status-service", "classifier-service", "request-service", "provisioner-service"),
                tables::catchUpOnOlderRelease);
    }

    static void start(
            @Observes StartupEvent start,
            Engine engine,
            OlderReplicas older,
            TeamTopics topics,
            Teams teams,
            SegmentAges segments) {
        older.start();
        topics.follow(() -> older.waitsFor().isEmpty() ? teams.current().topics() : Set.of());
        Optional.ofNullable(engine.keepHistory()).ifPresent(segments::shortenFor);
    }

    static void stop(@Observes ShutdownEvent stop, OlderReplicas older) {
        older.stop();
    }

    /** Until it has read the accounts, this service answers every write with a 503. */
    @Produces
    @Singleton
    @Readiness
    static HealthCheck knowsAccounts(Progress progress) {
        return new CaughtUpCheck("caught up with the accounts", Topic.ACCOUNTS, progress);
    }
}
