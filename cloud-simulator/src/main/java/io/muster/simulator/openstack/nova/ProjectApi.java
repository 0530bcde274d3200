package io.muster.simulator.openstack.nova;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.openstack.common.Links;
import io.muster.simulator.openstack.common.Paging;
import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.keystone.User;
import io.muster.simulator.openstack.nova.Servers.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the project has to choose from: flavors, zones, key pairs and quota. */
final class ProjectApi {
    static final String KEY_PAIR = "ops";

    private final Site site;
    private final Servers servers;

    ProjectApi(Site site, Servers servers) {
        this.site = site;
        this.servers = servers;
    }

    void register(NovaRoutes nova) {
        nova.read("listFlavors", "/flavors", (call, version) -> flavors(call, this::summary));
        nova.read(
                "listFlavors", "/flavors/detail", (call, version) -> flavors(call, flavor -> detail(flavor, version)));
        nova.read(
                "showFlavor",
                "/flavors/{id}",
                (call, version) -> Reply.ok(Json.object("flavor", detail(Flavor.withId(call.id(), 404), version))));
        nova.read(
                "showFlavor",
                "/flavors/{id}/os-extra_specs",
                (call, version) -> Reply.ok(
                        Json.object("extra_specs", Flavor.withId(call.id(), 404).extraSpecs())));
        nova.read(
                "listZones",
                "/os-availability-zone",
                (call, version) -> Reply.ok(Json.object(
                        "availabilityZoneInfo",
                        OpenStackSettings.ZONES.stream().map(this::zone).toList())));
        nova.read(
                "listKeyPairs",
                "/os-keypairs",
                (call, version) -> Reply.ok(Json.object("keypairs", List.of(keyPair(KEY_PAIR)))));
        nova.read("showKeyPair", "/os-keypairs/{id}", (call, version) -> Reply.ok(keyPair(call.id())));
        nova.read("showLimits", "/limits", (call, version) -> limits());
        nova.read("showQuota", "/os-quota-sets/{id}/detail", (call, version) -> quota(call));
    }

    private Reply flavors(Call call, Function<Flavor, ObjectNode> view) {
        List<ObjectNode> all = Stream.of(Flavor.values())
                .sorted(Comparator.comparing(flavor -> flavor.id))
                .map(view)
                .toList();
        return Reply.ok(Paging.page(
                site,
                call,
                "flavors",
                Paging.afterMarker(all, call, marker -> new Refusal(400, "marker [" + marker + "] not found"))));
    }

    private ObjectNode summary(Flavor flavor) {
        return Json.object()
                .put("id", flavor.id)
                .put("name", flavor.label())
                .set("links", Links.of(site.url() + NovaApi.ROOT, NovaRoutes.VERSION, "/flavors/" + flavor.id));
    }

    private ObjectNode detail(Flavor flavor, int version) {
        ObjectNode view = summary(flavor)
                .put("vcpus", flavor.cores)
                .put("ram", flavor.ramMb)
                .put("disk", flavor.diskGb)
                .put("rxtx_factor", 1.0)
                .put("OS-FLV-EXT-DATA:ephemeral", 0)
                .put("OS-FLV-DISABLED:disabled", false)
                .put("os-flavor-access:is_public", true)
                .set("swap", Json.tree(version >= Since.STRICT_QUERIES ? 0 : ""));
        return version >= Since.FLAVOR_EXTRA_SPECS ? view.set("extra_specs", Json.tree(flavor.extraSpecs())) : view;
    }

    private ObjectNode zone(String name) {
        boolean available = !site.settings().get(OpenStackSettings.DOWN_ZONES).contains(name);
        return Json.object()
                .put("zoneName", name)
                .putNull("hosts")
                .set("zoneState", Json.object("available", available));
    }

    private static ObjectNode keyPair(String name) {
        if (!name.equals(KEY_PAIR)) {
            throw new Refusal(404, "Keypair " + name + " not found for user " + User.DEMO.id());
        }
        return Json.object(
                "keypair",
                Json.object()
                        .put("name", name)
                        .put("type", "ssh")
                        .put("public_key", "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "A".repeat(43) + " simulated")
                        .put("fingerprint", "00:".repeat(15) + "00"));
    }

    private Reply limits() {
        Settings settings = site.settings();
        ObjectNode absolute = Json.object()
                .put("maxTotalInstances", settings.get(OpenStackSettings.INSTANCES))
                .put("maxTotalCores", settings.get(OpenStackSettings.CORES))
                .put("maxTotalRAMSize", settings.get(OpenStackSettings.RAM))
                .put("maxServerMeta", settings.get(OpenStackSettings.METADATA_ITEMS))
                .put("maxTotalKeypairs", 100)
                .put("maxServerGroups", 10)
                .put("maxServerGroupMembers", 10)
                .put("totalInstancesUsed", servers.used(Resource.INSTANCES))
                .put("totalCoresUsed", servers.used(Resource.CORES))
                .put("totalRAMUsed", servers.used(Resource.RAM))
                .put("totalServerGroupsUsed", 0);
        return Reply.ok(Json.object("limits", Map.of("rate", List.of(), "absolute", absolute)));
    }

    private Reply quota(Call call) {
        if (!call.id().equals(Project.ID)) {
            throw NovaRoutes.denied("os-quota-sets:detail");
        }
        ObjectNode quota = Json.object().put("id", Project.ID);
        for (Resource resource : Resource.values()) {
            quota.set(resource.label(), usage(site.settings().get(resource.quota()), servers.used(resource)));
        }
        quota.set("metadata_items", usage(site.settings().get(OpenStackSettings.METADATA_ITEMS), 0));
        quota.set("key_pairs", usage(100, 0));
        quota.set("server_groups", usage(10, 0));
        quota.set("server_group_members", usage(10, 0));
        return Reply.ok(Json.object("quota_set", quota));
    }

    private static ObjectNode usage(int limit, long used) {
        return Json.object().put("limit", limit).put("in_use", used).put("reserved", 0);
    }
}
