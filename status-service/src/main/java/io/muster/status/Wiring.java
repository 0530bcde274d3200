package io.muster.status;

import io.muster.engine.Engine;
import io.muster.engine.Service;
import io.muster.engine.status.StatusService;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

final class Wiring {
    @Produces
    @Singleton
    Service service(
            Engine engine, Histories histories, Listings listings, VolumeIndex volumes, PostgresPoolListing pools) {
        return new StatusService(
                engine,
                histories::add,
                updates -> {
                    volumes.update(updates);
                    listings.update(updates);
                },
                pools);
    }
}
