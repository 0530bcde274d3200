package io.muster.status;

import io.muster.engine.Engine;
import io.muster.engine.Service;
import io.muster.engine.status.StatusService;
import io.muster.messaging.kafka.KafkaLog;
import io.muster.messaging.kafka.OlderReplicas;
import io.muster.messaging.store.Database;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.List;

final class Wiring {
    @Produces
    @Singleton
    Service service(
            Engine engine, Histories histories, Listings listings, VolumeIndex volumes, PostgresPoolListing pools) {
        return new StatusService(engine, new PostgresStatusTables(histories, listings, volumes), pools);
    }

    @Produces
    @Singleton
    OlderReplicas olderReplicas(KafkaLog broker, Database database, InstantSource clock, Listings listings) {
        return new OlderReplicas(broker, database, clock, List.of("status-service"), listings::listTroubledAgain);
    }

    static void start(@Observes StartupEvent start, OlderReplicas older) {
        older.start();
    }

    static void stop(@Observes ShutdownEvent stop, OlderReplicas older) {
        older.stop();
    }
}
