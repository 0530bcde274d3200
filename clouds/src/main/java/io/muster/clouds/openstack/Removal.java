package io.muster.clouds.openstack;

import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioning.cloud.Job;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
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
    boolean remove(Job job, Warrant warrant) {
        return remove(job, warrant, serversOf(job));
    }

    /** Likewise, for an attempt of which a read has just shown these servers. */
    boolean remove(Job job, Warrant warrant, Collection<Server> shown) {
        List<Server> remaining =
                shown.stream().filter(server -> matters(server, job, warrant)).toList();
        for (Server server : remaining) {
            if (warrant.coversInstance() || server.isSoftDeleted()) {
                volumes.prepareDelete(job, server);
                delete(server);
            }
        }
        if (!remaining.isEmpty()) {
            return true;
        }
        Ids ids = Ids.of(job.launch());
        boolean hadPorts = ids.subnet() != null && ports.removeAll(job, warrant);
        boolean hadAddresses = ids.floatingNetwork() != null && floatingIps.removeAll(Marks.of(job));
        boolean hadVolumes = warrant.coversData() && hasVolumes(job) && volumes.removeAll(Marks.of(job), warrant);
        return hadPorts || hadAddresses || hadVolumes;
    }

    List<String> leftovers(Job job) {
        Ids ids = Ids.of(job.launch());
        Marks marks = Marks.of(job);
        List<String> left = new ArrayList<>();
        servers.taggedOrSoftDeleted(marks.tags()).stream()
                .filter(Server::isSoftDeleted)
                .forEachOrdered(server -> left.add("soft-deleted server " + server.id()));
        if (hasVolumes(job)) {
            volumes.marked(Operation.OBSERVE, marks).forEach(volume -> left.add("volume " + volume.id()));
        }
        if (ids.subnet() != null) {
            ports.marked(Operation.OBSERVE, job).forEach(port -> left.add("port " + port.id()));
        }
        if (ids.floatingNetwork() != null) {
            floatingIps.marked(Operation.OBSERVE, marks).forEach(ip -> left.add("floating IP " + ip.address()));
        }
        return left;
    }

    /** Whether the server is to be deleted or waited for. A soft-deleted one still has its disks, and can be restored. */
    private static boolean matters(Server server, Job job, Warrant warrant) {
        if (job.launch().adopted() && !server.id().equals(job.instanceId())) {
            // No create was sent, so there is no twin: somebody has copied the tags.
            return false;
        }
        if (server.isSoftDeleted()) {
            return warrant.coversData();
        }
        return warrant.coversInstance() || server.id().equals(job.instanceId());
    }

    private static boolean hasVolumes(Job job) {
        return !Volumes.madeFor(job).isEmpty();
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
