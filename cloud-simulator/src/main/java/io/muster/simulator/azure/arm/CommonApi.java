package io.muster.simulator.azure.arm;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import io.muster.simulator.store.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads, lists and tags, which work alike for every kind of resource. */
public record CommonApi(Site site, Resources resources) {
    public void register(FrontDoor door) {
        for (Kind kind : Kind.values()) {
            String list = kind.operation("list") + "s";
            door.add("GET", kind.route(), kind.operation("show"), call -> show(kind, call));
            door.add(
                    "GET",
                    "/resourceGroups/{group}/providers/" + kind.type(),
                    list,
                    call -> list(kind, call, expands(call) ? Resource::document : Resource::model));
            door.add(
                    "GET",
                    "/providers/" + kind.type(),
                    list,
                    call -> list(kind, call, resource -> inSubscription(resource, call)));
            door.add(
                    "PATCH",
                    kind.route() + "/providers/Microsoft.Resources/tags/default",
                    "resources.patchTags",
                    call -> patchTags(kind, call));
        }
        door.add(
                "GET",
                Kind.NETWORK.route() + "/subnets/{child}",
                "network.showSubnet",
                call -> showChild(Kind.NETWORK, "subnets", call));
        door.add(
                "GET",
                Kind.LOAD_BALANCER.route() + "/backendAddressPools/{child}",
                "network.showBackendPool",
                call -> showChild(Kind.LOAD_BALANCER, "backendAddressPools", call));
    }

    private boolean expands(Call call) {
        List<String> quirks = site.settings().get(AzureSettings.EXPAND);
        boolean asked = call.query().get("$expand").isPresent();
        if (asked && quirks.contains("refused")) {
            throw new ArmError(
                    400,
                    "BadRequest",
                    "Expand Instance View is only supported when Virtual Machine Scale Set resource filter is applied");
        }
        return asked && quirks.isEmpty();
    }

    private Reply showChild(Kind kind, String collection, Call call) {
        Resource parent = resources.named(kind, call);
        String name = call.variable("child");
        return Json.elements(parent.document().path("properties").path(collection))
                .filter(child -> child.path("name").asText().equalsIgnoreCase(name))
                .findFirst()
                .map(Reply::ok)
                .orElseThrow(() -> new ArmError(
                        404, "NotFound", "Resource " + parent.id() + "/" + collection + "/" + name + " not found."));
    }

    private Reply show(Kind kind, Call call) {
        Resource resource = resources.named(kind, call);
        boolean expanded = call.query().get("$expand").orElse("").equalsIgnoreCase("instanceView");
        return Reply.ok(expanded ? resource.document() : resource.model());
    }

    /** Compute spells the group in capitals here, and promises nothing but the instance view under {@code statusOnly}. */
    private static ObjectNode inSubscription(Resource resource, Call call) {
        if (resource.kind() != Kind.VM) {
            return resource.model();
        }
        ObjectNode view = resource.model();
        if (call.query().get("statusOnly").orElse("").equalsIgnoreCase("true")) {
            view.retain("name", "type", "location")
                    .putObject("properties")
                    .set("instanceView", resource.document().at("/properties/instanceView"));
        }
        return view.put("id", Ids.withGroupInCapitals(resource.id()));
    }

    /** A page is cut before what is too new is left out, so an empty one can have a successor. */
    private Reply list(Kind kind, Call call, Function<Resource, ObjectNode> view) {
        String from = call.query().get("$skiptoken").orElse(Long.toString(Long.MAX_VALUE / 10));
        if (!from.matches("[0-9]{1,18}")) {
            throw ArmError.invalid("The value of parameter $skiptoken is invalid.");
        }
        Table<Resource> table = resources.table(kind);
        int size = site.settings().get(AzureSettings.PAGE_SIZE);
        List<Resource> page =
                table.newestFirst(Long.parseLong(from)).limit(size + 1L).toList();
        Instant visibleUpTo = call.now().minus(site.settings().get(AzureSettings.LIST_LAG));
        String group = call.variables().get("group");
        ObjectNode body = Json.object();
        ArrayNode values = body.putArray("value");
        page.stream()
                .limit(size)
                .filter(each -> !each.created().isAfter(visibleUpTo))
                .filter(each -> group == null || each.id().startsWith(kind.id(group, "")))
                .map(view)
                .forEach(values::add);
        if (page.size() > size) {
            long last = table.position(Ids.key(page.get(size - 1).id())).orElseThrow();
            body.put(
                    "nextLink",
                    site.url() + call.request().path() + "?"
                            + call.query()
                                    .with("$skiptoken", Long.toString(last))
                                    .encoded());
        }
        return Reply.ok(body);
    }

    private Reply patchTags(Kind kind, Call call) {
        Resource resource = resources.named(kind, call);
        Map<String, String> given = Json.stringMap(call.json().at("/properties/tags"));
        Map<String, String> tags = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        tags.putAll(resource.tags());
        switch (Ids.key(call.json().path("operation").asText())) {
            case "merge" -> tags.putAll(given);
            case "delete" -> given.forEach(tags::remove);
            case "replace" -> {
                tags.clear();
                tags.putAll(given);
            }
            default -> throw ArmError.invalid("The value of parameter operation is invalid.");
        }
        Resources.checkTags(tags);
        if (kind == Kind.DISK) {
            return patchDisk(resource.withTags(tags), call.now());
        }
        resources.put(resource.withTags(tags));
        return Reply.ok(Json.object("properties", Json.object("tags", tags)).put("name", "default"));
    }

    /** A disk takes a second over its tags, and refuses another patch meanwhile. */
    private Reply patchDisk(Resource disk, Instant now) {
        String busyUntil = disk.note("busyUntil");
        if (!busyUntil.isEmpty() && now.isBefore(Instant.parse(busyUntil))) {
            throw new ArmError(
                    409,
                    "ConflictingConcurrentWriteNotAllowed",
                    "The operation was interrupted by a conflicting concurrent write on the same entity. Please retry later.");
        }
        resources.put(disk.withNote("busyUntil", now.plusSeconds(1).toString()));
        return Reply.empty(202);
    }
}
