package io.muster.provisioner.simulation;

import io.muster.core.event.Event;
import io.muster.core.spec.CloudKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The services, their log, the accounts and the operator. */
final class Installation {

    final World world;
    final Log log;
    final List<Tenancy> accounts;
    final Service<RequestReplica> requests;
    final Service<ProvisionerReplica> provisioners;
    final List<Service<?>> services;
    final Operator operator;
    /** Reports that may have been lost with the provisioners' database before they reached the log. */
    final List<Event> unlogged = new ArrayList<>();

    Installation(World world, List<CloudKind> clouds) {
        this.world = world;
        log = new Log(world);
        accounts = clouds.stream().map(cloud -> new Tenancy(world, cloud)).toList();
        requests = new Service<>("request", world, log, RequestReplica::new);
        provisioners = new Service<>(
                "provisioner", world, log, (name, service) -> new ProvisionerReplica(name, service, accounts));
        services = List.of(requests, provisioners, new Service<>("classifier", world, log, ClassifierReplica::new));
        operator = new Operator(requests);
    }

    Tenancy account(String name) {
        return accounts.stream()
                .filter(account -> account.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** What exists in any cloud of all that Muster has made. */
    Stream<Resource> resources() {
        return accounts.stream().flatMap(account -> account.project.ours());
    }

    boolean isExcused(Resource resource) {
        return accounts.stream().anyMatch(account -> account.project.excused.contains(resource.token));
    }

    /** Whether every process runs, and has read all that any has written. */
    boolean isInStep() {
        return services.stream()
                .allMatch(service -> service.tables.outbox.isEmpty()
                        && service.tables.hasReached(log.ends())
                        && service.replicas.stream().allMatch(Daemon::isRunning));
    }

    /** Whether the condition came to hold. It is looked at once a second. */
    boolean runUntil(Duration atMost, BooleanSupplier condition) {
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
