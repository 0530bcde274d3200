package io.muster.simulator.openstack.nova;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.cinder.Volume;
import io.muster.simulator.openstack.cinder.Volumes;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.neutron.Networks;
import io.muster.simulator.openstack.neutron.Port;
import io.muster.simulator.openstack.neutron.SecurityGroup;
import io.muster.simulator.openstack.nova.Server.Failure;
import io.muster.simulator.openstack.nova.Server.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What happens to a server after Nova has said yes.
 *
 * <pre>
 * BUILD, scheduling -> BUILD, spawning   after scheduleTime
 *                   -> ERROR             over quota by now, or no host
 * BUILD, spawning   -> ACTIVE            after buildTime in all, with its volumes and ports
 *                   -> ERROR             no volume, no port, or a fault on demand
 * any, deleting     -> DELETED           after deleteTime
 * </pre>
 *
 * {@link Power} has the ways between running and stopped.
 */
public final class Lifecycle {
    static final String NO_VALID_HOST = "No valid host was found. ";

    private static final int MAX_FAULT_LENGTH = 255;
    private static final Duration VOLUME_WAIT = Duration.ofMinutes(3);

    private final Site site;
    private final Servers servers;
    private final Networks networks;
    private final Volumes volumes;
    private final Power power;

    public Lifecycle(Site site, Servers servers, Networks networks, Volumes volumes, Power power) {
        this.power = power;
        this.site = site;
        this.servers = servers;
        this.networks = networks;
        this.volumes = volumes;
    }

    Server accept(Order order, List<String> tags, Map<String, String> metadata, Instant now) {
        Duration scheduling = Collections.min(List.of(
                site.settings().get(OpenStackSettings.SCHEDULE_TIME),
                site.settings().get(OpenStackSettings.BUILD_TIME)));
        var task = new Server.Task(Step.SCHEDULING, now.plus(scheduling));
        Server server = new Server(
                site.newUuid(),
                order,
                now,
                tags,
                metadata,
                false,
                new Server.State(Server.BUILD, task, null, null, false, null, now));
        for (Order.Disk disk : order.disks()) {
            if (disk.volumeId() != null) {
                volumes.reserve(disk.volumeId(), server.id(), disk.deleteOnTermination());
            }
        }
        site.counters().increment("servers");
        return servers.save(server);
    }

    /** Adds a running server, whatever its quota. */
    public Server addForeign(
            String name,
            String imageId,
            List<String> tags,
            Map<String, String> metadata,
            List<String> networkIds,
            @Nullable Integer volumeGb,
            Instant now) {
        Order order = new Order(
                name,
                Flavor.SMALL,
                imageId,
                OpenStackSettings.ZONES.get(0),
                null,
                null,
                networkIds.isEmpty() ? List.of() : List.of(SecurityGroup.DEFAULT),
                networkIds,
                List.of(),
                Stream.ofNullable(volumeGb)
                        .map(sizeGb -> new Volume.Spec(
                                "", "", sizeGb, Volumes.findType(null).orElseThrow(), Map.of(), null, null))
                        .map(spec -> new Order.Disk(null, spec, false))
                        .toList(),
                null,
                true);
        Server server = accept(order, tags, metadata, now);
        spawn(server, now);
        return servers.get(server.id());
    }

    void startDeleting(Server server, Instant now) {
        if (!server.step().equals(Optional.of(Step.DELETING))) {
            servers.save(
                    server.busyWith(Step.DELETING, now, now.plus(site.settings().get(OpenStackSettings.DELETE_TIME))));
        }
    }

    public Server remove(Server server, Instant now) {
        networks.release(server.id());
        volumes.release(server.id(), now);
        power.forget(server);
        return servers.save(server.resting(Server.DELETED, server.state().fault(), now));
    }

    public Server setStatus(Server server, String status, Instant now) {
        return status.equals(Server.DELETED) ? remove(server, now) : servers.save(server.resting(status, null, now));
    }

    public Server fail(Server server, int code, String message, Instant now) {
        var fault = new Failure(code, message.substring(0, Math.min(message.length(), MAX_FAULT_LENGTH)));
        return servers.save(server.resting(Server.ERROR, fault, now));
    }

    public void advanceTo(Instant now) {
        servers.agenda.drainUpTo(now, server -> {
            Server.Task task = requireNonNull(server.state().task());
            volumes.advanceTo(task.due());
            switch (task.step()) {
                case SCHEDULING -> schedule(server, task.due());
                case SPAWNING -> spawn(server, task.due());
                case DELETING -> remove(server, task.due());
                case POWERING_OFF, POWERING_ON, REBOOTING, SHELVING, UNSHELVING, UNPAUSING, RESUMING ->
                    power.finish(server, task);
            }
        });
        volumes.advanceTo(now);
    }

    private void schedule(Server server, Instant now) {
        Optional<Server> placed = servers.zoneFor(server.order()).map(server::placedIn);
        Optional<String> overQuota = servers.overQuotaOnRecheck(server.order().flavor());
        if (placed.isEmpty()) {
            fail(server, 500, NO_VALID_HOST, now);
        } else if (overQuota.isPresent()) {
            fail(placed.get(), 413, overQuota.get(), now);
        } else {
            Instant built = server.created().plus(site.settings().get(OpenStackSettings.BUILD_TIME));
            servers.save(placed.get().busyWith(Step.SPAWNING, now, built.isAfter(now) ? built : now));
        }
    }

    private void spawn(Server server, Instant now) {
        Optional<String> failure = Optional.ofNullable(server.order().buildFailure())
                .or(() -> plugNetworks(server)
                        .or(() -> makeVolumes(server, now))
                        .map(reason -> "Build of instance " + server.id() + " aborted: " + reason));
        if (failure.isPresent()) {
            networks.release(server.id());
            fail(server.placedIn(null), 500, failure.get(), now);
        } else {
            volumes.setConnected(server.id(), true);
            servers.save(server.resting(Server.ACTIVE, null, now));
        }
    }

    /** Returns why it could not be done. */
    private Optional<String> plugNetworks(Server server) {
        for (String networkId : server.order().networkIds()) {
            try {
                networks.createPort(networkId, "", "", server.order().securityGroups(), server.id());
            } catch (Refusal refusal) {
                String cause = networks.hasQuotaForPorts(1)
                        ? " with error No fixed IP addresses available for network: " + networkId
                        : "";
                return Optional.of("Failed to allocate the network(s)" + cause + ", not rescheduling.");
            }
        }
        for (String portId : server.order().portIds()) {
            Optional<Port> free = networks.findPort(portId).filter(port -> port.serverId() == null);
            if (free.isEmpty()) {
                return Optional.of("Failed to allocate the network(s), not rescheduling.");
            }
            networks.bind(free.get(), server.id());
        }
        return Optional.empty();
    }

    /** Returns why it could not be done. Volumes made before that stay with the server until it is deleted. */
    private Optional<String> makeVolumes(Server server, Instant now) {
        try {
            for (Order.Disk disk : server.order().disks()) {
                if (disk.toMake() != null) {
                    String zone = server.zone().orElseThrow();
                    if (site.settings()
                            .get(OpenStackSettings.ZONES_WITHOUT_VOLUMES)
                            .contains(zone)) {
                        throw new Refusal(400, "Invalid input received: Availability zone '" + zone + "' is invalid.");
                    }
                    Volume volume = volumes.create(disk.toMake(), now, false);
                    Duration copying = site.settings().get(OpenStackSettings.IMAGE_COPY_TIME);
                    if (disk.toMake().imageId() != null && copying.compareTo(VOLUME_WAIT) > 0) {
                        // Nova can neither delete it in this state nor record it, so only the fault names it.
                        volumes.keepDownloading(volume, now.plus(copying));
                        return Optional.of(
                                "Volume " + volume.id()
                                        + " did not finish being created even after we waited 187 seconds or 61 attempts. And its status is downloading.");
                    }
                    volumes.reserve(volume.id(), server.id(), disk.deleteOnTermination());
                }
            }
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(refusal.reason() + " (HTTP " + refusal.status() + ")");
        }
    }
}
