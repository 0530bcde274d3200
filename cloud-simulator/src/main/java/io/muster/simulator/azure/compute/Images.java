package io.muster.simulator.azure.compute;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import io.muster.simulator.store.Table;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Marketplace, gallery and managed images. */
public final class Images {
    private static final String OFFER =
            "/providers/Microsoft.Compute/locations/{location}/publishers/{publisher}/artifacttypes/vmimage/offers/{offer}/skus/{sku}/versions";
    private static final String DEFINITION =
            "/resourceGroups/{group}/providers/Microsoft.Compute/galleries/{gallery}/images/{definition}";

    /** Its {@code name} is as in {@link AzureAct.AddImage}, and a version is three numbers. */
    record Image(String name, boolean windows, boolean plan, AzureAct.@Nullable SetImage oddities) {
        boolean is(AzureAct.Trait trait) {
            return oddities != null && oddities.traits().contains(trait);
        }

        List<Integer> dataLuns() {
            return oddities == null ? List.of() : oddities.dataLuns();
        }

        String generation() {
            return is(AzureAct.Trait.GENERATION_1) ? "V1" : "V2";
        }

        String architecture() {
            return is(AzureAct.Trait.ARM64) ? "Arm64" : "x64";
        }

        String osState() {
            return is(AzureAct.Trait.SPECIALIZED) ? "Specialized" : "Generalized";
        }

        JsonNode dataDisks() {
            return Json.tree(dataLuns().stream().map(lun -> Map.of("lun", lun)).toList());
        }

        String version() {
            return name.replaceFirst(".*[:/]", "");
        }

        String os() {
            return windows ? "Windows" : "Linux";
        }

        int sizeGb() {
            return windows ? 127 : 30;
        }

        ObjectNode purchasePlan() {
            List<String> parts = List.of(name.split("[:/]", -1));
            return Json.object()
                    .put("publisher", parts.get(0))
                    .put("product", parts.get(1))
                    .put("name", parts.get(2));
        }
    }

    private final Resources resources;
    private final Table<Image> images;

    public Images(Site site, Resources resources) {
        this.resources = resources;
        images = site.store().table("catalogue", Image.class);
    }

    public void seed(Instant now) {
        // Sorted as text, the older of these two would seem the newer.
        add("Canonical:ubuntu-24_04-lts:server:24.04.9", false, false, now);
        add("Canonical:ubuntu-24_04-lts:server:24.04.10", false, false, now);
        add("MicrosoftWindowsServer:WindowsServer:2022-datacenter-g2:20348.1.1", true, false, now);
    }

    public void register(FrontDoor door) {
        door.add(
                "GET",
                OFFER,
                "compute.listImageVersions",
                call -> Reply.ok(some(offer(call)).stream()
                        .map(image -> summary(image, call.request().path() + "/" + image.version()))
                        .toList()));
        door.add(
                "GET",
                OFFER + "/{name}",
                "compute.showImageVersion",
                call -> Reply.ok(marketplace(
                        one(offer(call) + call.variable("name")), call.request().path())));
        door.add(
                "GET",
                DEFINITION,
                "compute.showGalleryImage",
                call -> Reply.ok(definition(some(definition(call)).get(0), call)));
        door.add(
                "GET",
                DEFINITION + "/versions",
                "compute.listGalleryVersions",
                call -> Reply.ok(Json.object(
                        "value",
                        some(definition(call)).stream()
                                .map(image -> gallery(image, call.request().path() + "/" + image.version()))
                                .toList())));
        door.add(
                "GET",
                DEFINITION + "/versions/{name}",
                "compute.showGalleryVersion",
                call -> Reply.ok(gallery(
                        one(definition(call) + call.variable("name")),
                        call.request().path())));
    }

    /** Returns what a fleet file would call it. */
    public String add(String name, boolean windows, boolean plan, Instant now) {
        String version = "\\d{1,9}\\.\\d{1,9}\\.\\d{1,9}";
        boolean marketplace = name.matches("([\\w.-]+:){3}" + version);
        if (!marketplace
                && ((plan && !name.contains("/")) || !name.matches("([\\w.-]+/){2}" + version + "|[\\w.-]+"))) {
            throw new IllegalArgumentException(
                    "image must be publisher:offer:sku:1.2.3, gallery/definition/1.2.3 or, without a plan, a name; not "
                            + name);
        }
        Image image = images.put(Ids.key(name), new Image(name, windows, plan, null));
        if (marketplace) {
            return name;
        }
        return name.contains("/")
                ? Kind.IMAGE.id("").replace("/images/", "/galleries/")
                        + name.replaceFirst("/(.*)/", "/images/$1/versions/")
                : resources.put(managed(image, now)).id();
    }

    public String set(AzureAct.SetImage change) {
        Image old = one(change.image());
        Image image = images.put(Ids.key(old.name()), new Image(old.name(), old.windows(), old.plan(), change));
        resources
                .find(Kind.IMAGE, Kind.IMAGE.id(old.name()))
                .ifPresent(stored -> resources.put(managed(image, stored.created())));
        return old.name();
    }

    private static Resource managed(Image image, Instant created) {
        ObjectNode body = Json.object();
        ObjectNode storage = body.putObject("properties")
                .put("hyperVGeneration", image.generation())
                .putObject("storageProfile");
        storage.putObject("osDisk").put("osType", image.os()).put("osState", image.osState());
        storage.set("dataDisks", image.dataDisks());
        return Resource.of(Kind.IMAGE, image.name(), body, created);
    }

    public String delete(String name) {
        images.remove(Ids.key(one(name).name()));
        resources.find(Kind.IMAGE, Kind.IMAGE.id(name)).ifPresent(resources::remove);
        return name;
    }

    /** The image that a VM's {@code imageReference} comes to. */
    Image referencedBy(JsonNode reference) {
        if (reference.has("id")) {
            String id = reference.path("id").asText();
            String name = Ids.key(id)
                    .replaceFirst(".*/galleries/(.*)/images/([^/]*)$", "$1/$2/latest")
                    .replaceFirst(".*/galleries/(.*)/images/(.*)/versions/", "$1/$2/")
                    .replaceFirst(".*/images/", "");
            return find(name).orElseThrow(() -> new ArmError(404, "NotFound", "The Image " + id + " cannot be found."));
        }
        String urn = Stream.of("publisher", "offer", "sku", "version")
                .map(key -> reference.path(key).asText())
                .collect(Collectors.joining(":"));
        return find(urn)
                .orElseThrow(() -> new ArmError(
                        404,
                        "PlatformImageNotFound",
                        "The platform image '" + urn
                                + "' is not available. Verify that all fields in the storage profile are correct."));
    }

    private Optional<Image> find(String name) {
        if (!name.matches("(?i).*[:/]latest")) {
            return images.find(Ids.key(name));
        }
        return versions(name.substring(0, name.length() - "latest".length())).stream()
                .max(Comparator.comparing(
                        image -> Stream.of(image.version().split("\\.", -1))
                                .mapToInt(Integer::parseInt)
                                .toArray(),
                        Arrays::compare));
    }

    private List<Image> versions(String prefix) {
        return images.oldestFirst()
                .filter(image -> Ids.key(image.name()).startsWith(Ids.key(prefix)))
                .sorted(Comparator.comparing(Image::name))
                .toList();
    }

    private List<Image> some(String prefix) {
        return Optional.of(versions(prefix)).filter(found -> !found.isEmpty()).orElseThrow(Images::notFound);
    }

    private Image one(String name) {
        return images.find(Ids.key(name)).orElseThrow(Images::notFound);
    }

    private static ArmError notFound() {
        return new ArmError(404, "NotFound", "Artifact: VMImage was not found.");
    }

    private static String offer(Call call) {
        return call.variable("publisher") + ":" + call.variable("offer") + ":" + call.variable("sku") + ":";
    }

    private static String definition(Call call) {
        return call.variable("gallery") + "/" + call.variable("definition") + "/";
    }

    private static ObjectNode summary(Image image, String id) {
        return Json.object().put("name", image.version()).put("id", id).put("location", Ids.LOCATION);
    }

    private static ObjectNode marketplace(Image image, String id) {
        if (image.is(AzureAct.Trait.DEPRECATED)) {
            throw new ArmError(
                    404, "ImageVersionDeprecated", "VM Image with version: " + image.version() + " is deprecated.");
        }
        ObjectNode view = summary(image, id);
        traits(image, view).set("dataDiskImages", image.dataDisks());
        view.withObject("/properties/osDiskImage").put("operatingSystem", image.os());
        if (image.plan()) {
            view.withObjectProperty("properties").set("plan", image.purchasePlan());
        }
        return view;
    }

    private static ObjectNode traits(Image image, ObjectNode view) {
        ObjectNode properties = view.withObjectProperty("properties")
                .put("hyperVGeneration", image.generation())
                .put("architecture", image.architecture());
        properties
                .putArray("features")
                .addObject()
                .put("name", "SecurityType")
                .put(
                        "value",
                        image.is(AzureAct.Trait.NEEDS_TRUSTED_LAUNCH) ? "TrustedLaunch" : "TrustedLaunchSupported");
        return properties;
    }

    /** All but an image's disks is here, and not on its versions. */
    private static ObjectNode definition(Image image, Call call) {
        ObjectNode view = summary(image, call.request().path()).put("name", call.variable("definition"));
        ObjectNode properties = traits(image, view).put("osType", image.os()).put("osState", image.osState());
        if (image.plan()) {
            properties.set("purchasePlan", image.purchasePlan());
        }
        return view;
    }

    private static ObjectNode gallery(Image image, String id) {
        ObjectNode view = summary(image, id);
        view.withObject("/properties/storageProfile").set("dataDiskImages", image.dataDisks());
        view.withObjectProperty("properties")
                .put("provisioningState", "Succeeded")
                .putObject("publishingProfile")
                .put("excludeFromLatest", false)
                .putArray("targetRegions")
                .addObject()
                .put("name", "West US 2");
        return view;
    }
}
