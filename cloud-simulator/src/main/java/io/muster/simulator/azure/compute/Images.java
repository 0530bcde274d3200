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
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Marketplace, gallery and managed images. */
public final class Images {
    private static final String OFFER =
            "/providers/Microsoft.Compute/locations/{location}/publishers/{publisher}/artifacttypes/vmimage/offers/{offer}/skus/{sku}/versions";
    private static final String DEFINITION =
            "/resourceGroups/{group}/providers/Microsoft.Compute/galleries/{gallery}/images/{definition}/versions";

    /** Its {@code name} is as in {@link AzureAct.AddImage}, and a version is three numbers. */
    record Image(String name, boolean windows, boolean plan) {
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
            List<String> parts = List.of(name.split(":", -1));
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
                "compute.listGalleryVersions",
                call -> Reply.ok(Json.object(
                        "value",
                        some(definition(call)).stream()
                                .map(image -> gallery(image, call.request().path() + "/" + image.version()))
                                .toList())));
        door.add(
                "GET",
                DEFINITION + "/{name}",
                "compute.showGalleryVersion",
                call -> Reply.ok(gallery(
                        one(definition(call) + call.variable("name")),
                        call.request().path())));
    }

    /** Returns what a fleet file would call it. */
    public String add(String name, boolean windows, boolean plan, Instant now) {
        String version = "\\d{1,9}\\.\\d{1,9}\\.\\d{1,9}";
        boolean marketplace = name.matches("([\\w.-]+:){3}" + version);
        if (!marketplace && (plan || !name.matches("([\\w.-]+/){2}" + version + "|[\\w.-]+"))) {
            throw new IllegalArgumentException(
                    "image must be publisher:offer:sku:1.2.3 or, without a plan, gallery/definition/1.2.3 or a name; not "
                            + name);
        }
        images.put(Ids.key(name), new Image(name, windows, plan));
        if (marketplace) {
            return name;
        }
        return name.contains("/")
                ? Kind.IMAGE.id("").replace("/images/", "/galleries/")
                        + name.replaceFirst("/(.*)/", "/images/$1/versions/")
                : resources
                        .put(Resource.of(Kind.IMAGE, name, Json.object(), now))
                        .id();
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
        ObjectNode view = summary(image, id);
        view.withObject("/properties/osDiskImage").put("operatingSystem", image.os());
        if (image.plan()) {
            view.withObjectProperty("properties").set("plan", image.purchasePlan());
        }
        return view;
    }

    private static ObjectNode gallery(Image image, String id) {
        ObjectNode view = summary(image, id);
        view.putObject("properties")
                .put("provisioningState", "Succeeded")
                .putObject("publishingProfile")
                .put("excludeFromLatest", false)
                .putArray("targetRegions")
                .addObject()
                .put("name", "West US 2");
        return view;
    }
}
