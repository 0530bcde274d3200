package io.muster.clouds.openstack;

import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds out what has become of servers. */
final class Sightings {

    private static final Duration FAULT_MEMORY = Duration.ofMinutes(10);

    private record Change(String serverId, @Nullable Instant at) {}

    private final Servers servers;
    private final StopBy stopBy;
    private final ExpiringCache<Change, Optional<Server.Fault>> faults;

    Sightings(Servers servers, StopBy stopBy, InstantSource clock) {
        this.servers = servers;
        this.stopBy = stopBy;
        // Nova records a fault just after it sets the status, so that there is none yet is not remembered.
        faults = new ExpiringCache<>(
                clock, fault -> fault.isPresent() ? FAULT_MEMORY : Duration.ZERO, error -> Duration.ZERO);
    }

    List<Sighting> list(String installation, Set<String> tokens) {
        return servers.ofAttempts(installation, tokens).stream()
                .map(this::explained)
                .toList();
    }

    Optional<Sighting> find(Job job) {
        String id = job.instanceId();
        if (id != null) {
            // The log names this server, which is proof enough; its tags vanish while it is deleted.
            return servers.byId(Operation.OBSERVE, id).map(server -> server.sighting(job.token(), stopBy));
        }
        List<Server> found = servers.tagged(Operation.OBSERVE, Marks.of(job).tags());
        if (found.isEmpty()) {
            servers.requireAllCellsUp(Operation.OBSERVE);
        }
        // Of twins, one that has a future.
        return found.stream()
                .min(Comparator.comparing(server -> server.condition(stopBy)))
                .map(this::explained);
    }

    /** Lists leave out the fault of a server that no host took. */
    private Sighting explained(Server server) {
        Sighting listed = server.sighting(server.token(), stopBy);
        if (listed.condition() != Sighting.Condition.FAILED || listed.fault() != null) {
            return listed;
        }
        return faults.get(
                        new Change(server.id(), server.updated()),
                        () -> servers.byId(Operation.OBSERVE, server.id()).map(Server::fault))
                .map(fault -> listed.withFault(fault.error()))
                .orElse(listed);
    }
}
