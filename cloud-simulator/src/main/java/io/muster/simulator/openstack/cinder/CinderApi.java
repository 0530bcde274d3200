package io.muster.simulator.openstack.cinder;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Query;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import io.muster.simulator.openstack.common.Errors;
import io.muster.simulator.openstack.common.Links;
import io.muster.simulator.openstack.common.Microversions;
import io.muster.simulator.openstack.common.Paging;
import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.common.Schema;
import io.muster.simulator.openstack.common.Service;
import io.muster.simulator.openstack.common.Times;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.glance.Image;
import io.muster.simulator.openstack.glance.Images;
import io.muster.simulator.openstack.keystone.Tokens;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Volumes, their types and their limits. */
public final class CinderApi {
    public static final String ROOT = "/volume";

    private static final Microversions VERSIONS = new Microversions("volume", 3, 0, 70);
    private static final int REFUSES_UNKNOWN_FILTERS = 31;
    private static final int GROWS_IN_USE = 42;
    private static final Schema EXTEND = Schema.object(Map.of("new_size", Schema.integer(1)), "new_size");
    private static final Set<String> PARAMETERS =
            Set.of("name", "status", "metadata", "limit", "marker", "sort", "all_tenants");
    private static final Schema NEW_VOLUME = Schema.openObject(
            Map.of(
                    "size", Schema.integer(1),
                    "name", Schema.string(0, 255).orNull(),
                    "description", Schema.string(0, 255).orNull(),
                    "metadata", Schema.metadata().orNull()),
            "size");

    private final Site site;
    private final Tokens tokens;
    private final Volumes volumes;
    private final Images images;
    private final Service cinder;

    public CinderApi(Router<Operation> router, Site site, Tokens tokens, Volumes volumes, Images images) {
        this.site = site;
        this.tokens = tokens;
        this.volumes = volumes;
        this.images = images;
        cinder = new Service(router, site, "cinder", ROOT, Errors::fault);
    }

    public void register() {
        ObjectNode versions = Json.object("versions", List.of(VERSIONS.describe("v3.0", cinder.url() + "/v3/")));
        cinder.on("versions", "GET /", call -> Reply.json(300, versions));
        cinder.on("versions", "GET /v3", call -> Reply.ok(versions));
        on("listVolumes", "GET /volumes", call -> list(call, this::summary));
        on("listVolumes", "GET /volumes/detail", call -> list(call, this::detail));
        on("showVolume", "GET /volumes/{id}", call -> Reply.ok(Json.object("volume", detail(volumes.get(call.id())))));
        write("createVolume", "POST /volumes", "volume:create", this::create);
        write("updateMetadata", "POST /volumes/{id}/metadata", "volume:create_volume_metadata", this::updateMetadata);
        write(
                "deleteMetadata",
                "DELETE /volumes/{id}/metadata/{key}",
                "volume:delete_volume_metadata",
                this::deleteMetadata);
        write("extendVolume", "POST /volumes/{id}/action", "volume:extend", call -> {
            int sizeGb = EXTEND.read(call, "os-extend").path("new_size").asInt();
            volumes.startGrowing(
                    volumes.get(call.id()),
                    sizeGb,
                    version(call) >= GROWS_IN_USE,
                    call.buildFailure() != null,
                    call.now());
            return Reply.empty(202);
        });
        on(
                "listZones",
                "GET /os-availability-zone",
                call -> Reply.ok(Json.object(
                        "availabilityZoneInfo",
                        zones().map(name -> Map.of("zoneName", name, "zoneState", Map.of("available", true)))
                                .toList())));
        write("deleteVolume", "DELETE /volumes/{id}", "volume:delete", call -> {
            volumes.delete(call.id(), call.now());
            return Reply.empty(202);
        });
        on(
                "listTypes",
                "GET /types",
                call -> Reply.ok(Json.object(
                        "volume_types",
                        Volumes.TYPES.stream().map(CinderApi::type).toList())));
        on(
                "listSnapshots",
                "GET /snapshots",
                call -> Reply.ok(Json.object(
                        "snapshots",
                        volumes.snapshotsOf(call.query().get("volume_id").orElse(""))
                                .map(each -> Map.of("id", each.id(), "volume_id", each.volumeId()))
                                .toList())));
        on("showLimits", "GET /limits", call -> limits());
    }

    private void on(String operation, String route, Function<Call, Reply> handler) {
        cinder.on(operation, route.replace(" ", " /v3/" + Project.ID), call -> {
            tokens.authenticate(call);
            Optional<String> asked = VERSIONS.askedIn(call.request());
            VERSIONS.negotiate(asked);
            return VERSIONS.stamp(handler.apply(call), asked);
        });
    }

    private void write(String operation, String route, String rule, Function<Call, Reply> handler) {
        on(operation, route, call -> {
            tokens.authenticate(call)
                    .checkMayWrite(() -> new Refusal(403, "Policy doesn't allow " + rule + " to be performed."));
            return handler.apply(call);
        });
    }

    private static int version(Call call) {
        return VERSIONS.negotiate(VERSIONS.askedIn(call.request()));
    }

    private Reply create(Call call) {
        JsonNode given = NEW_VOLUME.read(call, "volume");
        String asked = Json.text(given, "volume_type");
        String type = Volumes.findType(asked)
                .orElseThrow(() -> new Refusal(404, "Volume type with name " + asked + " could not be found."));
        String imageId = Json.text(given, "imageRef");
        if (imageId != null && images.find(imageId).isEmpty()) {
            throw new Refusal(400, "Invalid image identifier or unable to access requested image.");
        }
        String zone = Json.text(given, "availability_zone");
        if (zone != null && zones().noneMatch(zone::equals)) {
            throw new Refusal(400, "Invalid input received: Availability zone '" + zone + "' is invalid.");
        }
        var spec = new Volume.Spec(
                given.path("name").asText(""),
                given.path("description").asText(""),
                given.path("size").asInt(),
                type,
                Json.stringMap(given.path("metadata")),
                imageId,
                zone);
        return Reply.json(
                202, Json.object("volume", detail(volumes.create(spec, call.now(), call.buildFailure() != null))));
    }

    private Reply updateMetadata(Call call) {
        Volume volume = volumes.get(call.id());
        Map<String, String> metadata = new LinkedHashMap<>(volume.spec().metadata());
        metadata.putAll(Json.stringMap(Schema.metadata().read(call, "metadata")));
        return Reply.ok(Json.object(
                "metadata", volumes.replaceMetadata(volume, metadata).spec().metadata()));
    }

    private Reply deleteMetadata(Call call) {
        Volume volume = volumes.get(call.id());
        Map<String, String> metadata = new LinkedHashMap<>(volume.spec().metadata());
        if (metadata.remove(call.variable("key")) == null) {
            throw new Refusal(404, "Volume " + volume.id() + " has no metadata with key " + call.variable("key") + ".");
        }
        volumes.replaceMetadata(volume, metadata);
        return Reply.empty(200);
    }

    private Stream<String> zones() {
        return Stream.concat(Stream.of(Volumes.OWN_ZONE), site.settings().get(OpenStackSettings.VOLUME_ZONES).stream());
    }

    private Reply list(Call call, Function<Volume, ObjectNode> view) {
        Query query = call.query();
        List<String> unknown = query.names().stream()
                .filter(name -> !PARAMETERS.contains(name))
                .toList();
        if (!unknown.isEmpty() && version(call) >= REFUSES_UNKNOWN_FILTERS) {
            throw new Refusal(400, "Invalid filters " + String.join(",", unknown) + " are found in query options.");
        }
        Map<String, String> metadata =
                query.get("metadata").map(CinderApi::dictionary).orElse(Map.of());
        long start = Paging.start(volumes.volumes, call, Volumes::notFound);
        Stream<Volume> candidates = metadata.entrySet().stream()
                .map(Volumes::metadataKey)
                .min(Comparator.comparing(volumes.byMetadata::count))
                .map(rarest -> volumes.byMetadata.newestFirst(rarest, start))
                .or(() -> query.get("name").map(name -> volumes.byName.newestFirst(name, start)))
                .orElseGet(() -> volumes.volumes.newestFirst(start));
        return Reply.ok(Paging.page(
                site,
                call,
                "volumes",
                candidates
                        .filter(volume -> volume.spec().metadata().entrySet().containsAll(metadata.entrySet()))
                        .filter(volume -> query.get("name")
                                .map(volume.spec().name()::equals)
                                .orElse(true))
                        .filter(volume -> query.get("status")
                                .map(volume.status().label()::equals)
                                .orElse(true))
                        .map(view)));
    }

    /** Cinder reads this filter as a Python literal, so either kind of quote will do. */
    private static Map<String, String> dictionary(String literal) {
        try {
            return Json.stringMap(Json.MAPPER
                    .reader()
                    .with(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                    .readTree(literal));
        } catch (JsonProcessingException e) {
            throw new Refusal(400, "Invalid input received: metadata must be a dictionary");
        }
    }

    private Reply limits() {
        ObjectNode absolute = Json.object()
                .put("maxTotalVolumes", site.settings().get(OpenStackSettings.VOLUMES))
                .put("maxTotalVolumeGigabytes", site.settings().get(OpenStackSettings.GIGABYTES))
                .put("totalVolumesUsed", volumes.volumes.size())
                .put("totalGigabytesUsed", volumes.gigabytes.total());
        return Reply.ok(Json.object("limits", Map.of("rate", List.of(), "absolute", absolute)));
    }

    private static ObjectNode type(String name) {
        return Json.object().put("id", Volumes.typeId(name)).put("name", name).put("is_public", true);
    }

    private ObjectNode summary(Volume volume) {
        return Json.object()
                .put("id", volume.id())
                .put("name", volume.spec().name())
                .set("links", Links.of(cinder.url(), "/v3", "/" + Project.ID + "/volumes/" + volume.id()));
    }

    private ObjectNode detail(Volume volume) {
        Volume.Spec spec = volume.spec();
        ObjectNode view = summary(volume)
                .put("description", spec.description())
                .put("status", volume.status().label())
                .put("size", spec.sizeGb())
                .put("volume_type", spec.type())
                .put("availability_zone", volume.zone())
                .put("bootable", String.valueOf(spec.imageId() != null))
                .put("encrypted", false)
                .put("multiattach", false)
                .put("created_at", Times.microsWithoutZone(volume.created()))
                .set("metadata", Json.tree(spec.metadata()));
        ArrayNode attachments = view.putArray("attachments");
        Volume.Attachment attachment = volume.attachment();
        if (attachment != null
                && volume.status() != Volume.Status.RESERVED
                && volume.status() != Volume.Status.ATTACHING) {
            attachments
                    .addObject()
                    .put("id", volume.id())
                    .put("volume_id", volume.id())
                    .put("server_id", attachment.serverId())
                    .put("device", volumes.device(volume));
        }
        if (spec.imageId() != null) {
            view.putObject("volume_image_metadata")
                    .put("image_id", spec.imageId())
                    .put(
                            "image_name",
                            images.find(spec.imageId()).map(Image::name).orElse(null));
        }
        return view;
    }
}
