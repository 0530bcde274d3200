package io.muster.simulator.openstack.cinder;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.cloud.Settings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.cinder.Volume.Status;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Sum;
import io.muster.simulator.store.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The volumes that exist, and their way from creating to deleted. */
public final class Volumes {
    /** The first is the default. */
    static final List<String> TYPES = List.of("hdd", "ssd");

    final Table<Volume> volumes;
    final Index<String, Volume> byName;
    final Index<String, Volume> byMetadata;
    final Sum<Volume> gigabytes;
    final Table<Snapshot> snapshots;

    private final Site site;
    private final Index<String, Volume> byServer;
    private final Index<Instant, Volume> agenda;

    record Snapshot(String id, String volumeId) {}

    public Volumes(Site site) {
        this.site = site;
        snapshots = site.store().table("snapshots", Snapshot.class);
        volumes = site.store().table("volumes", Volume.class);
        byName = volumes.index(volume -> Stream.of(volume.spec().name()));
        byMetadata = volumes.index(
                volume -> volume.spec().metadata().entrySet().stream().map(Volumes::metadataKey));
        byServer =
                volumes.index(volume -> Stream.ofNullable(volume.attachment()).map(Volume.Attachment::serverId));
        agenda = volumes.index(volume -> Stream.ofNullable(volume.change()).map(Volume.Change::due));
        gigabytes = volumes.sum(volume -> volume.spec().sizeGb());
    }

    static String metadataKey(Map.Entry<String, String> item) {
        return item.getKey() + "=" + item.getValue();
    }

    static String typeId(String type) {
        return Site.fixedUuid("volume type " + type);
    }

    /** The name of the type that is meant; the default if none is given. */
    public static Optional<String> findType(@Nullable String nameOrId) {
        return TYPES.stream()
                .filter(type -> nameOrId == null
                        || type.equals(nameOrId)
                        || typeId(type).equals(nameOrId))
                .findFirst();
    }

    static Refusal notFound(String id) {
        return new Refusal(404, "Volume " + id + " could not be found.");
    }

    public Optional<Volume> find(String id) {
        return volumes.find(id);
    }

    Volume get(String id) {
        return find(id).orElseThrow(() -> notFound(id));
    }

    public Stream<Volume> all() {
        return volumes.oldestFirst();
    }

    public List<Volume> of(String serverId) {
        return byServer.get(serverId);
    }

    public Volume create(Volume.Spec spec, Instant now, boolean fails) {
        Settings settings = site.settings();
        if (settings.exceeds(OpenStackSettings.GIGABYTES, gigabytes.total() + spec.sizeGb())) {
            throw new Refusal(
                    413,
                    "VolumeSizeExceedsAvailableQuota: Requested volume or snapshot exceeds allowed gigabytes quota. Requested %dG, quota is %dG and %dG has been consumed."
                            .formatted(spec.sizeGb(), settings.get(OpenStackSettings.GIGABYTES), gigabytes.total()));
        }
        if (settings.exceeds(OpenStackSettings.VOLUMES, volumes.size() + 1L)) {
            throw new Refusal(
                    413,
                    "VolumeLimitExceeded: Maximum number of volumes allowed (%d) exceeded for quota 'volumes'."
                            .formatted(settings.get(OpenStackSettings.VOLUMES)));
        }
        site.counters().increment("volumes");
        var change = new Volume.Change(
                fails ? Status.ERROR : Status.AVAILABLE, now.plus(settings.get(OpenStackSettings.BUILD_TIME)));
        return save(new Volume(site.newUuid(), spec, now, Status.CREATING, change, null));
    }

    public void keepDownloading(Volume volume, Instant until) {
        save(volume.becoming(Status.DOWNLOADING, Status.AVAILABLE, until));
    }

    public String addSnapshot(String volumeId) {
        Snapshot snapshot = new Snapshot(site.newUuid(), get(volumeId).id());
        return snapshots.put(snapshot.id(), snapshot).id();
    }

    public String deleteSnapshot(String id) {
        snapshots.remove(snapshots
                .find(id)
                .orElseThrow(() -> new Refusal(404, "Snapshot " + id + " could not be found."))
                .id());
        return id;
    }

    Stream<Snapshot> snapshotsOf(String volumeId) {
        return snapshots.oldestFirst().filter(snapshot -> snapshot.volumeId().equals(volumeId));
    }

    /** Sets a volume aside for a server that is being built. */
    public void reserve(String id, Volume.Attachment attachment) {
        save(get(id).resting(Status.RESERVED, attachment));
    }

    public void attachReserved(String serverId) {
        of(serverId).forEach(volume -> save(volume.resting(Status.IN_USE, volume.attachment())));
    }

    /** Lets go of a server's volumes, deleting those that were to go with it. Nova says nothing if that fails. */
    public void release(String serverId, Instant now) {
        for (Volume volume : of(serverId)) {
            save(volume.resting(Status.AVAILABLE, null));
            if (requireNonNull(volume.attachment()).deleteOnTermination()
                    && snapshotsOf(volume.id()).findAny().isEmpty()) {
                delete(volume.id(), now);
            }
        }
    }

    void delete(String id, Instant now) {
        Volume volume = get(id);
        if ((volume.status() != Status.AVAILABLE && volume.status() != Status.ERROR)
                || snapshotsOf(id).findAny().isPresent()) {
            throw new Refusal(
                    400,
                    "Invalid volume: Volume status must be available or error or error_restoring or"
                            + " error_extending or error_managing and must not be migrating, attached, belong to a group, have"
                            + " snapshots, awaiting a transfer, or be disassociated from snapshots after volume transfer.");
        }
        save(volume.becoming(
                Status.DELETING, Status.DELETED, now.plus(site.settings().get(OpenStackSettings.DELETE_TIME))));
    }

    Volume replaceMetadata(Volume volume, Map<String, String> metadata) {
        Volume.Spec old = volume.spec();
        var spec = new Volume.Spec(old.name(), old.description(), old.sizeGb(), old.type(), metadata, old.imageId());
        return save(
                new Volume(volume.id(), spec, volume.created(), volume.status(), volume.change(), volume.attachment()));
    }

    public void advanceTo(Instant now) {
        agenda.drainUpTo(now, volume -> {
            Status next = requireNonNull(volume.change()).to();
            if (next == Status.DELETED) {
                volumes.remove(volume.id());
            } else {
                save(volume.resting(next, null));
            }
        });
    }

    private Volume save(Volume volume) {
        return volumes.put(volume.id(), volume);
    }
}
