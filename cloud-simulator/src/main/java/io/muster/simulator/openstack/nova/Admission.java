package io.muster.simulator.openstack.nova;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.cinder.Volume;
import io.muster.simulator.openstack.cinder.Volumes;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.glance.Image;
import io.muster.simulator.openstack.glance.Images;
import io.muster.simulator.openstack.keystone.Tokens;
import io.muster.simulator.openstack.neutron.Network;
import io.muster.simulator.openstack.neutron.Networks;
import io.muster.simulator.openstack.neutron.Port;
import io.muster.simulator.openstack.neutron.SecurityGroup;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The checks that Nova makes before its 202: that all that is named exists, and that there is quota. */
final class Admission {
    private final Site site;
    private final Tokens tokens;
    private final Servers servers;
    private final Images images;
    private final Networks networks;
    private final Volumes volumes;

    Admission(Site site, Tokens tokens, Servers servers, Images images, Networks networks, Volumes volumes) {
        this.site = site;
        this.tokens = tokens;
        this.servers = servers;
        this.images = images;
        this.networks = networks;
        this.volumes = volumes;
    }

    Order admit(Call call, JsonNode given) {
        String zone = zone(Json.text(given, "availability_zone"));
        Flavor flavor = Flavor.withId(given.path("flavorRef").asText(), 400);
        String imageId = Json.text(given, "imageRef");
        if (imageId != null) {
            checkFits(image(call, imageId, "Can not find requested image"), flavor);
        }
        servers.checkMetadataQuota(given.path("metadata").size());
        Order order = new Order(
                given.path("name").asText(),
                flavor,
                imageId,
                zone,
                keyName(Json.text(given, "key_name")),
                Json.text(given, "user_data"),
                securityGroups(given.path("security_groups")),
                networkIds(given.path("networks")),
                portIds(given.path("networks")),
                disks(call, given.path("block_device_mapping_v2"), imageId != null),
                call.buildFailure(),
                false);
        if (!order.networkIds().isEmpty()
                && !networks.hasQuotaForPorts(order.networkIds().size())) {
            throw new Refusal(403, "Maximum number of ports exceeded");
        }
        Optional<String> overQuota = servers.overQuota(flavor);
        if (overQuota.isPresent()) {
            throw new Refusal(403, overQuota.get());
        }
        return order;
    }

    private @Nullable String zone(@Nullable String zone) {
        if (zone == null) {
            return null;
        }
        if (zone.contains(":")) {
            throw NovaRoutes.denied("servers:create:forced_host");
        }
        if (!OpenStackSettings.ZONES.contains(zone)
                || site.settings().get(OpenStackSettings.DOWN_ZONES).contains(zone)) {
            throw new Refusal(400, "The requested availability zone is not available");
        }
        return zone;
    }

    private Image image(Call call, String id, String ifMissing) {
        if (!tokens.passesElsewhere(call)) {
            throw new Refusal(400, "Not authorized for image " + id + ".");
        }
        Image image = images.find(id).orElseThrow(() -> new Refusal(400, ifMissing));
        if (!image.active()) {
            throw new Refusal(400, "Image " + id + " is not active.");
        }
        return image;
    }

    private static void checkFits(Image image, Flavor flavor) {
        if (flavor.ramMb < image.minRamMb()) {
            throw new Refusal(400, "Flavor's memory is too small for requested image.");
        }
        if (flavor.diskGb < image.minDiskGb()) {
            throw new Refusal(
                    400,
                    "Flavor's disk is smaller than the minimum size specified in image metadata. Flavor disk is %d bytes, minimum size is %d bytes."
                            .formatted((long) flavor.diskGb << 30, (long) image.minDiskGb() << 30));
        }
    }

    private static @Nullable String keyName(@Nullable String name) {
        if (name != null && !name.equals(ProjectApi.KEY_PAIR)) {
            throw new Refusal(400, "Invalid key_name provided.");
        }
        return name;
    }

    private static List<SecurityGroup> securityGroups(JsonNode given) {
        if (given.isEmpty()) {
            return List.of(SecurityGroup.DEFAULT);
        }
        return given.findValuesAsText("name").stream()
                .map(name -> SecurityGroup.find(name)
                        .orElseThrow(
                                () -> new Refusal(400, "Unable to find security_group with name or id '" + name + "'")))
                .toList();
    }

    private List<String> networkIds(JsonNode given) {
        if (given.asText().equals("none")) {
            return List.of();
        }
        if (given.isEmpty()) {
            List<String> possible = networks.all()
                    .filter(network -> !network.external())
                    .map(Network::id)
                    .toList();
            if (possible.size() > 1) {
                throw new Refusal(409, "Multiple possible networks found, use a Network ID to be more specific.");
            }
            return possible;
        }
        return Json.elements(given)
                .filter(nic -> !nic.hasNonNull("port"))
                .map(nic -> networkId(nic.path("uuid").asText()))
                .toList();
    }

    private String networkId(String id) {
        Network network =
                networks.findNetwork(id).orElseThrow(() -> new Refusal(400, "Network " + id + " could not be found."));
        if (network.external()) {
            throw new Refusal(403, "It is not allowed to create an interface on external network " + id);
        }
        return id;
    }

    private List<String> portIds(JsonNode given) {
        List<String> ids = Json.elements(given)
                .filter(nic -> nic.hasNonNull("port"))
                .map(nic -> nic.path("port").asText())
                .toList();
        for (String id : ids) {
            Port port =
                    networks.findPort(id).orElseThrow(() -> new Refusal(400, "Port id " + id + " could not be found."));
            if (port.serverId() != null) {
                throw new Refusal(409, "Port " + id + " is still in use.");
            }
        }
        return ids;
    }

    private List<Order.Disk> disks(Call call, JsonNode given, boolean hasImage) {
        if (!hasImage && given.isEmpty()) {
            throw new Refusal(400, "Missing imageRef attribute");
        }
        List<JsonNode> toVolumes =
                Json.elements(given).filter(Admission::isVolume).toList();
        List<Integer> bootOrder = Json.elements(given)
                .filter(device -> device.path("boot_index").asInt(-1) >= 0)
                .map(device -> device.path("boot_index").asInt())
                .sorted()
                .toList();
        // Nova maps imageRef by itself only if it is sent no mapping at all.
        if (!given.isEmpty()
                && (bootOrder.isEmpty()
                        || !bootOrder.equals(
                                IntStream.range(0, bootOrder.size()).boxed().toList()))) {
            throw badMapping("Boot sequence for the instance and image/block device mapping combination is not valid.");
        }
        return toVolumes.stream().map(device -> disk(call, device)).toList();
    }

    private static boolean isVolume(JsonNode device) {
        return device.path("destination_type").asText().equals("volume")
                || device.path("source_type").asText().equals("volume");
    }

    private Order.Disk disk(Call call, JsonNode device) {
        String source = device.path("uuid").asText();
        boolean deleteOnTermination =
                Boolean.parseBoolean(device.path("delete_on_termination").asText());
        return switch (device.path("source_type").asText()) {
            case "volume" -> new Order.Disk(availableVolume(source), null, deleteOnTermination);
            case "blank" -> new Order.Disk(null, newVolume(device, null), deleteOnTermination);
            case "image" -> {
                Image image =
                        image(call, source, "Block Device Mapping is Invalid: failed to get image " + source + ".");
                yield new Order.Disk(null, newVolume(device, image.id()), deleteOnTermination);
            }
            default -> throw badMapping("failed to get snapshot " + source + ".");
        };
    }

    private String availableVolume(String id) {
        checkAvailable(volumes.find(id).orElseThrow(() -> badMapping("failed to get volume " + id + ".")));
        return id;
    }

    static void checkAvailable(Volume volume) {
        if (volume.status() != Volume.Status.AVAILABLE) {
            throw new Refusal(
                    400,
                    "Invalid volume: Invalid input received: Invalid volume: Volume %s status must be available or downloading to reserve, but the current status is %s. (HTTP 400)"
                            .formatted(volume.id(), volume.status().label()));
        }
    }

    private static Volume.Spec newVolume(JsonNode device, @Nullable String imageId) {
        if (!device.has("volume_size")) {
            throw new Refusal(
                    400,
                    imageId == null
                            ? "Blank volumes (source: 'blank', dest: 'volume') need to have non-zero size"
                            : "Images with destination_type 'volume' need to have a non-zero size specified");
        }
        String asked = Json.text(device, "volume_type");
        String type = Volumes.findType(asked)
                .orElseThrow(() -> new Refusal(400, "Volume type " + asked + " could not be found."));
        return new Volume.Spec("", "", device.path("volume_size").asInt(), type, Map.of(), imageId, null);
    }

    private static Refusal badMapping(String reason) {
        return new Refusal(400, "Block Device Mapping is Invalid: " + reason);
    }
}
