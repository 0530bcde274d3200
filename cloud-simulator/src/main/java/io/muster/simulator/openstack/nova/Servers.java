package io.muster.simulator.openstack.nova;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.cloud.Settings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Sum;
import io.muster.simulator.store.Table;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The servers' records, and the quota that they hold. */
public final class Servers {
    /** Deleted servers still answer {@code changes-since} and serve as markers, until this many have followed. */
    private static final int DELETED_KEPT = 10_000;

    final Table<Server> table;
    final Index<String, Server> byTag;
    final Index<Instant, Server> agenda;

    private final Settings settings;
    private final Index<Instant, Server> byDeletion;
    private final Sum<Server> deleted;
    private final Map<Resource, Sum<Server>> usage = new LinkedHashMap<>();

    /** What a server counts against, in the order of Nova's message. */
    enum Resource {
        CORES,
        INSTANCES,
        RAM;

        Setting<Integer> quota() {
            return switch (this) {
                case CORES -> OpenStackSettings.CORES;
                case INSTANCES -> OpenStackSettings.INSTANCES;
                case RAM -> OpenStackSettings.RAM;
            };
        }

        int takenBy(Flavor flavor) {
            return switch (this) {
                case CORES -> flavor.cores;
                case INSTANCES -> 1;
                case RAM -> flavor.ramMb;
            };
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Servers(Site site) {
        settings = site.settings();
        table = site.store().table("servers", Server.class);
        byTag = table.index(server -> server.tags().stream().map(Servers::tagKey));
        agenda = table.index(server -> Stream.ofNullable(server.state().task()).map(Server.Task::due));
        byDeletion = table.index(server ->
                server.exists() ? Stream.empty() : Stream.of(server.state().updated()));
        deleted = table.sum(server -> server.exists() ? 0 : 1);
        for (Resource resource : Resource.values()) {
            usage.put(
                    resource,
                    table.sum(server -> server.holdsQuota()
                            ? resource.takenBy(server.order().flavor())
                            : 0));
        }
    }

    /** Nova's database compares tags without regard to case. */
    static String tagKey(String tag) {
        return tag.toLowerCase(Locale.ROOT);
    }

    public Stream<Server> existing() {
        return table.oldestFirst().filter(Server::exists);
    }

    public Server get(String id) {
        return table.find(id)
                .filter(Server::exists)
                .orElseThrow(() -> new Refusal(404, "Instance " + id + " could not be found."));
    }

    Server getUnlocked(String id) {
        Server server = get(id);
        if (server.locked()) {
            throw new Refusal(409, "Instance " + id + " is locked");
        }
        return server;
    }

    /** Nova's refusal unless the server is in one of these states. */
    static void checkState(Server server, String action, Set<String> vmStates) {
        String vmState = ServerViews.vmState(server);
        if (!vmStates.contains(vmState)) {
            throw new Refusal(
                    409, "Cannot '%s' instance %s while it is in vm_state %s".formatted(action, server.id(), vmState));
        }
    }

    /** As {@link #checkState}, and no task may be under way. */
    static void checkIdle(Server server, String action, Set<String> vmStates) {
        checkState(server, action, vmStates);
        server.step().ifPresent(step -> {
            throw new Refusal(
                    409,
                    "Cannot '%s' instance %s while it is in task_state %s"
                            .formatted(action, server.id(), step.label()));
        });
    }

    public Server setLocked(String id, boolean locked, Instant now) {
        Server server = get(id);
        return save(server.edited(server.tags(), server.metadata(), locked, now));
    }

    Server save(Server server) {
        table.put(server.id(), server);
        if (deleted.total() > DELETED_KEPT) {
            byDeletion.firstUpTo(Instant.MAX).ifPresent(oldest -> table.remove(oldest.id()));
        }
        return server;
    }

    /** Where the scheduler finds a host. */
    Optional<String> zoneFor(Order order) {
        return OpenStackSettings.ZONES.stream()
                .filter(zone -> order.flavor() != Flavor.UNPLACEABLE)
                .filter(zone -> !settings.get(OpenStackSettings.FULL_FLAVORS)
                        .contains(order.flavor().label()))
                .filter(zone -> order.zone() == null || zone.equals(order.zone()))
                .filter(zone -> !settings.get(OpenStackSettings.FULL_ZONES).contains(zone))
                .filter(zone -> !settings.get(OpenStackSettings.DOWN_ZONES).contains(zone))
                .findFirst();
    }

    long used(Resource resource) {
        return requireNonNull(usage.get(resource)).total();
    }

    /** Nova's complaint, if one more server of this flavor would be over quota. */
    Optional<String> overQuota(Flavor flavor) {
        return overQuota(flavor, this::used);
    }

    /** The check after the 202. Its complaint gives the limit as the amount used, however far over the project is. */
    Optional<String> overQuotaOnRecheck(Flavor flavor) {
        return overQuota(flavor, resource -> settings.get(resource.quota()));
    }

    private Optional<String> overQuota(Flavor flavor, Function<Resource, Object> shownAsUsed) {
        List<Resource> over = Stream.of(Resource.values())
                .filter(resource -> settings.exceeds(resource.quota(), used(resource) + resource.takenBy(flavor)))
                .toList();
        if (over.isEmpty()) {
            return Optional.empty();
        }
        String names = join(over, Resource::label);
        return Optional.of("Quota exceeded for %s: Requested %s, but already used %s of %s %s"
                .formatted(
                        names,
                        join(over, resource -> resource.takenBy(flavor)),
                        join(over, shownAsUsed),
                        join(over, resource -> settings.get(resource.quota())),
                        names));
    }

    void checkMetadataQuota(int items) {
        if (settings.exceeds(OpenStackSettings.METADATA_ITEMS, items)) {
            throw new Refusal(
                    403, "Maximum number of metadata items exceeds " + settings.get(OpenStackSettings.METADATA_ITEMS));
        }
    }

    private static String join(List<Resource> resources, Function<Resource, Object> part) {
        return resources.stream().map(part).map(Object::toString).collect(Collectors.joining(", "));
    }
}
