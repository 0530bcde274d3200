package io.muster.simulator.openstack.cinder;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.simulator.cloud.Settings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.cinder.Volume.Status;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Sum;
import io.muster.simulator.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The volumes that exist, and their way from creating to deleted. */
public final class Volumes {
    /** The first is the default. */
    static final List<String> TYPES = List.of("hdd", "ssd");

    static final String OWN_ZONE = "nova";

    private static final Set<Status> DELETABLE = Set.of(Status.AVAILABLE, Status.ERROR, Status.ERROR_EXTENDING);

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

    public Volume get(String id) {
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
        checkRoomFor(spec.sizeGb());
        if (settings.exceeds(OpenStackSettings.VOLUMES, volumes.size() + 1L)) {
            throw new Refusal(
                    413,
                    "VolumeLimitExceeded: Maximum number of volumes allowed (%d) exceeded for quota 'volumes'."
                            .formatted(settings.get(OpenStackSettings.VOLUMES)));
        }
        site.counters().increment("volumes");
        var change = new Volume.Change(
                fails ? Status.ERROR : Status.AVAILABLE, now.plus(settings.get(OpenStackSettings.BUILD_TIME)), null);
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

    /** Sets a volume aside for a server, as its first free device. Only a boot volume can be the first of all. */
    public Volume reserve(String id, String serverId, boolean deleteOnTermination) {
        Volume volume = get(id);
        List<String> taken = of(serverId).stream()
                .filter(other -> !other.id().equals(id))
                .map(this::device)
                .toList();
        String device = IntStream.rangeClosed(volume.spec().imageId() == null ? 'b' : 'a', 'z')
                .mapToObj(letter -> "/dev/vd" + (char) letter)
                .filter(name -> !taken.contains(name))
                .findFirst()
                .orElseThrow(
                        () -> new Refusal(
                                403,
                                "The maximum allowed number of disk devices (26) to attach to a single instance has been exceeded."));
        return save(volume.resting(Status.RESERVED, new Volume.Attachment(serverId, deleteOnTermination, device)));
    }

    public Volume startAttaching(String id, String serverId, boolean deleteOnTermination, Instant now) {
        return save(reserve(id, serverId, deleteOnTermination).becoming(Status.ATTACHING, Status.IN_USE, changed(now)));
    }

    /** They are in use while the server is on a host, and else only reserved. */
    public void setConnected(String serverId, boolean connected) {
        of(serverId)
                .forEach(volume ->
                        save(volume.resting(connected ? Status.IN_USE : Status.RESERVED, volume.attachment())));
    }

    public Volume detach(String id) {
        return save(get(id).resting(Status.AVAILABLE, null));
    }

    public String vanish(String id) {
        volumes.remove(get(id).id());
        return id;
    }

    /** For a volume that a server has. */
    public String device(Volume volume) {
        Volume.Attachment attachment = requireNonNull(volume.attachment());
        if (attachment.device() != null) {
            return attachment.device();
        }
        List<Volume> all = of(attachment.serverId());
        char first = all.get(0).spec().imageId() == null ? 'b' : 'a';
        return "/dev/vd" + (char) (first + all.indexOf(volume));
    }

    /** The size that it shows changes only at the end. */
    void startGrowing(Volume volume, int sizeGb, boolean evenInUse, boolean fails, Instant now) {
        int current = volume.spec().sizeGb();
        if (sizeGb <= current) {
            throw new Refusal(
                    400,
                    "Invalid input received: New size for extend must be greater than current size. (current: %d, extended: %d)."
                            .formatted(current, sizeGb));
        }
        if (volume.status() != Status.AVAILABLE && !(evenInUse && volume.status() == Status.IN_USE)) {
            throw new Refusal(
                    400,
                    "Invalid volume: Volume %s status must be '{'status': 'available'}' to extend, currently %s."
                            .formatted(volume.id(), volume.status().label()));
        }
        checkRoomFor(sizeGb - current);
        save(
                fails
                        ? volume.becoming(Status.EXTENDING, Status.ERROR_EXTENDING, changed(now))
                        : volume.growingTo(sizeGb, changed(now)));
    }

    /** Lets go of a server's volumes, deleting those that were to go with it. Nova says nothing if that fails. */
    public void release(String serverId, Instant now) {
        Duration detachTime = site.settings().get(OpenStackSettings.DETACH_TIME);
        for (Volume volume : of(serverId)) {
            save(volume.resting(Status.AVAILABLE, null));
            if (requireNonNull(volume.attachment()).deleteOnTermination()
                    && snapshotsOf(volume.id()).findAny().isEmpty()) {
                delete(volume.id(), now);
            } else if (!detachTime.isZero()) {
                save(volume.becoming(Status.DETACHING, Status.AVAILABLE, now.plus(detachTime)));
            }
        }
    }

    void delete(String id, Instant now) {
        Volume volume = get(id);
        if (!DELETABLE.contains(volume.status())
                || volume.attachment() != null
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
        return save(volume.with(volume.spec().with(volume.spec().sizeGb(), metadata)));
    }

    public void advanceTo(Instant now) {
        agenda.drainUpTo(now, volume -> {
            Volume.Change change = requireNonNull(volume.change());
            if (change.to() == Status.DELETED) {
                volumes.remove(volume.id());
            } else {
                Volume.Spec spec = volume.spec();
                save(volume.with(spec.with(requireNonNullElse(change.sizeGb(), spec.sizeGb()), spec.metadata()))
                        .resting(change.to(), change.to() == Status.AVAILABLE ? null : volume.attachment()));
            }
        });
    }

    private Instant changed(Instant now) {
        return now.plus(site.settings().get(OpenStackSettings.VOLUME_CHANGE_TIME));
    }

    private void checkRoomFor(int moreGb) {
        Settings settings = site.settings();
        if (settings.exceeds(OpenStackSettings.GIGABYTES, gigabytes.total() + moreGb)) {
            throw new Refusal(
                    413,
                    "VolumeSizeExceedsAvailableQuota: Requested volume or snapshot exceeds allowed gigabytes quota. Requested %dG, quota is %dG and %dG has been consumed."
                            .formatted(moreGb, settings.get(OpenStackSettings.GIGABYTES), gigabytes.total()));
        }
    }

    private Volume save(Volume volume) {
        return volumes.put(volume.id(), volume);
    }
}
