package io.muster.simulation;

import io.muster.core.event.Event;
import io.muster.core.spec.CloudKind;
import io.muster.simulation.clouds.Resource;
import io.muster.simulation.clouds.Tenancy;
import io.muster.simulation.services.Services;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The services, their log, the accounts and the operator. */
public final class Installation {

    public final World world;
    public final LogObserver log;
    public final List<Tenancy> accounts;
    public final Services services;
    public final Operator operator;
    public final Guests guests = new Guests(this);
    /** Reports that may have been lost with the provisioners' database before they reached the log. */
    public final List<Event> unlogged = new ArrayList<>();

    /** A stated limit: once wishes were lost with request-service's database, a pool may have acted on what the log never got. */
    public boolean hasLostWishes;

    Installation(World world, List<CloudKind> clouds) {
        this.world = world;
        accounts = clouds.stream().map(cloud -> new Tenancy(world, cloud)).toList();
        services = new Services(
                world,
                2,
                world.chance(0.5),
                provisioner -> accounts.stream()
                        .map(account -> account.settings(provisioner))
                        .toList());
        log = new LogObserver(world, services.log);
        operator = new Operator(world, services);
    }

    public Tenancy account(String name) {
        return accounts.stream()
                .filter(account -> account.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** What exists in any cloud of all that Muster has made. */
    public Stream<Resource> resources() {
        return accounts.stream().flatMap(account -> account.project.ours());
    }

    public boolean isExcused(Resource resource) {
        return accounts.stream().anyMatch(account -> account.project.excused.contains(resource.token));
    }

    /** Whether the condition came to hold. It is looked at once a second. */
    public boolean runUntil(Duration atMost, BooleanSupplier condition) {
        Instant end = world.now().plus(atMost);
        while (!condition.getAsBoolean()) {
            if (!world.now().isBefore(end)) {
                return false;
            }
            world.time.run(Duration.ofSeconds(1));
        }
        return true;
    }
}
