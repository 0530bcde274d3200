package io.muster.provisioner.openstack;

import io.muster.core.diagnosis.Operation;
import io.muster.provisioner.cloud.Job;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Deletes what an attempt made: its servers, and once they are gone, whatever outlived them. Each round starts from
 * what the cloud shows, so one that is cut short at any call is made up for by the next.
 */
final class Removal {
    /** A delete can get lost between Nova's API and the host; one that has not moved for this long is sent again. */
    private static final Duration STALLED = Duration.ofMinutes(1);

    private final Servers servers;
    private final Ports ports;
    private final FloatingIps floatingIps;
    private final Volumes volumes;
    private final InstantSource clock;

    Removal(Servers servers, Ports ports, FloatingIps floatingIps, Volumes volumes, InstantSource clock) {
        this.servers = servers;
        this.ports = ports;
        this.floatingIps = floatingIps;
        this.volumes = volumes;
        this.clock = clock;
    }

    /** Returns whether anything was still there. */
    boolean remove(Job job) {
        Collection<Server> remaining = serversOf(job);
        for (Server server : remaining) {
            volumes.mark(Operation.DESTROY, job, server);
            delete(server);
        }
        if (!remaining.isEmpty()) {
            return true;
        }
        Ids ids = Ids.of(job.launch());
        boolean hadPorts = ids.subnet() != null && ports.removeAll(job);
        boolean hadAddresses = ids.floatingNetwork() != null && floatingIps.removeAll(Marks.of(job));
        boolean hadVolumes = !Volumes.wantedBy(job.spec().build()).isEmpty() && volumes.removeAll(Marks.of(job));
        return hadPorts || hadAddresses || hadVolumes;
    }

    private Collection<Server> serversOf(Job job) {
        List<String> tags = Marks.of(job).tags();
        String id = job.instanceId();
        Map<String, Server> found = new LinkedHashMap<>();
        Consumer<Server> add = server -> found.putIfAbsent(server.id(), server);
        if (id == null) {
            servers.tagged(Operation.DESTROY, tags).forEach(add);
        } else {
            servers.byId(Operation.DESTROY, id)
                    .filter(server -> !server.isDeleted())
                    .ifPresent(add);
        }
        servers.taggedOrSoftDeleted(tags).forEach(add);
        if (id == null && found.isEmpty()) {
            servers.requireAllCellsUp(Operation.DESTROY);
        }
        return found.values();
    }

    private void delete(Server server) {
        Instant updated = server.updated();
        if (server.isDeleting() && updated != null && clock.instant().isBefore(updated.plus(STALLED))) {
            return;
        }
        if (server.isSoftDeleted()) {
            servers.forceDelete(server.id());
        } else {
            servers.delete(server.id());
        }
    }
}
