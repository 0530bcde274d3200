package io.muster.clouds.openstack;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.json.Json;
import io.muster.provisioning.cloud.CloudException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cinder's calls on volumes, whoever they are for. */
final class Cinder {
    /** Restoring a backup copies metadata to another volume, so a mark says which volume it is for. */
    static final String VOLUME_KEY = "muster-volume";

    /** Has a kept volume's token. It is not the key of an attempt's token, so no search for an attempt's parts finds one. */
    static final String KEPT_KEY = "muster-kept";

    /** The first that grows a volume which is in use. It is as old as the Nova that Muster needs. */
    private static final String GROWS_IN_USE = "volume 3.42";

    record Detail(
            String id,
            String status,
            int size,
            Map<String, String> metadata,
            List<Attachment> attachments,
            @JsonProperty("volume_image_metadata") @Nullable Source source)
            implements Api.Item {
        boolean isKept() {
            return metadata.containsKey(KEPT_KEY);
        }

        boolean has(Map<String, String> marks) {
            return metadata.entrySet().containsAll(marks.entrySet());
        }
    }

    record Attachment(@JsonProperty("server_id") @Nullable String serverId) {}

    /** The image that a volume was filled from. */
    record Source(
            @JsonProperty("image_id") @Nullable String id,
            @JsonProperty("image_name") @Nullable String name) {}

    record One(Detail volume) {}

    record Page(
            @JsonProperty("volumes") List<Detail> items,
            @JsonProperty("volumes_links") @Nullable List<Api.Link> links) implements Api.Page<Detail> {
        @Override
        public boolean hasNext() {
            return Api.Link.leadsOn(links);
        }
    }

    record NewVolume(
            String name,
            int size,
            @JsonProperty("volume_type") @Nullable String type,
            @JsonProperty("availability_zone") @Nullable String zone,
            Map<String, String> metadata) {}

    record Create(NewVolume volume) {}

    record Extend(@JsonProperty("os-extend") NewSize size) {}

    record NewSize(@JsonProperty("new_size") int sizeGb) {}

    record Snapshots(List<Snapshot> snapshots) {}

    record Snapshot(String id) {}

    record Metadata(Map<String, String> metadata) {}

    private final Api api;
    private final ExpiringCache<String, List<String>> zones;

    Cinder(Api api, InstantSource clock) {
        this.api = api;
        zones = Lookups.memo(clock);
    }

    boolean hasZone(String zone) {
        Url url = api.url(Operation.CREATE, "os-availability-zone");
        return zones.get(
                        "",
                        () -> api.getIfOffered(Operation.CREATE, url, NameChecks.Zones.class)
                                .map(NameChecks.Zones::names)
                                .orElse(List.of()))
                .contains(zone);
    }

    String create(NewVolume volume) {
        return api.post(Operation.CREATE, api.url(Operation.CREATE, "volumes"), new Create(volume))
                .json(One.class)
                .volume()
                .id();
    }

    Optional<Detail> byId(Operation operation, String id) {
        return api.find(operation, api.url(operation, "volumes", id), One.class).map(One::volume);
    }

    List<Detail> with(Operation operation, Map<String, String> marks) {
        Url url = api.url(operation, "volumes", "detail").query("metadata", Json.write(marks));
        return api.all(operation, url, Page.class).stream()
                .filter(volume -> volume.has(marks))
                .toList();
    }

    /** Other keys stay. A volume that is gone is no error. */
    void addMetadata(Operation operation, String id, Map<String, String> metadata) {
        api.sendUnlessAbsent(Call.of(operation, "POST", api.url(operation, "volumes", id, "metadata"))
                .withJson(new Metadata(metadata)));
    }

    /** Key by key and in this order, since replacing the whole would drop what others have set. */
    void removeMetadata(Detail volume, List<String> keys) {
        Url metadata = api.url(Operation.CONFIGURE, "volumes", volume.id(), "metadata");
        keys.stream()
                .filter(volume.metadata()::containsKey)
                .forEachOrdered(key -> api.delete(Operation.CONFIGURE, metadata.path(key)));
    }

    void grow(String id, int sizeGb) {
        api.send(Call.of(Operation.CONFIGURE, "POST", api.url(Operation.CONFIGURE, "volumes", id, "action"))
                .withHeader("OpenStack-API-Version", GROWS_IN_USE)
                .withJson(new Extend(new NewSize(sizeGb))));
    }

    /**
     * Cinder's refusal lists every reason that there could be. A snapshot is the one that no waiting mends.
     *
     * @param advice what to do about snapshots
     */
    void delete(String id, String advice) {
        try {
            api.delete(Operation.DESTROY, api.url(Operation.DESTROY, "volumes", id));
        } catch (CloudException e) {
            List<Snapshot> snapshots = Objects.equals(e.error().status(), 400) ? snapshotsOf(id) : List.of();
            if (snapshots.isEmpty()) {
                throw e;
            }
            throw CloudException.of(
                    Finding.IN_THE_WAY,
                    Operation.DESTROY,
                    "Cinder keeps volume " + id + " while it has snapshots, and Muster deletes no snapshot: "
                            + snapshots.stream().map(Snapshot::id).collect(joining(", ")) + ". " + advice);
        }
    }

    private List<Snapshot> snapshotsOf(String id) {
        Url url = api.url(Operation.DESTROY, "snapshots").query("volume_id", id).query("limit", 10);
        return api.get(Operation.DESTROY, url, Snapshots.class).snapshots();
    }
}
