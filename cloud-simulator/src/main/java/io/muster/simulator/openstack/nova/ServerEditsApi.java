package io.muster.simulator.openstack.nova;

import io.muster.simulator.cloud.Call;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.openstack.common.Schema;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Changes to a server that exists: its metadata, its tags, its lock and a reboot. */
final class ServerEditsApi {
    private static final Set<String> EDITABLE = Set.of("active", "paused", "suspended", "stopped");

    private final Servers servers;

    ServerEditsApi(Servers servers) {
        this.servers = servers;
    }

    void register(NovaRoutes nova) {
        nova.read("showMetadata", "/servers/{id}/metadata", (call, version) -> metadata(servers.get(call.id())));
        nova.write("updateMetadata", "POST /servers/{id}/metadata", "server-metadata:create", (call, version) -> {
            Map<String, String> merged =
                    new LinkedHashMap<>(servers.get(call.id()).metadata());
            merged.putAll(givenMetadata(call));
            return metadata(setMetadata(call, merged, "update metadata"));
        });
        nova.write(
                "replaceMetadata",
                "PUT /servers/{id}/metadata",
                "server-metadata:update_all",
                (call, version) -> metadata(setMetadata(call, givenMetadata(call), "update metadata")));
        nova.write(
                "deleteMetadata",
                "DELETE /servers/{id}/metadata/{key}",
                "server-metadata:delete",
                (call, version) -> deleteMetadata(call));
        nova.read("showTags", "/servers/{id}/tags", (call, version) -> tags(tagged(call, version)));
        nova.write("replaceTags", "PUT /servers/{id}/tags", "os-server-tags:update_all", this::replaceTags);
        nova.write("serverAction", "POST /servers/{id}/action", "os-lock-server:lock", (call, version) -> act(call));
    }

    private static Map<String, String> givenMetadata(Call call) {
        return Json.stringMap(Schema.metadata().read(call, "metadata"));
    }

    private Reply deleteMetadata(Call call) {
        Map<String, String> remaining =
                new LinkedHashMap<>(servers.get(call.id()).metadata());
        if (remaining.remove(call.variable("key")) == null) {
            throw new Refusal(404, "Metadata item was not found");
        }
        setMetadata(call, remaining, "delete metadata");
        return Reply.empty(204);
    }

    private Server setMetadata(Call call, Map<String, String> metadata, String action) {
        Server server = servers.getUnlocked(call.id());
        checkEditable(server, action);
        servers.checkMetadataQuota(metadata.size());
        return servers.save(server.edited(server.tags(), metadata, false, call.now()));
    }

    private Reply replaceTags(Call call, int version) {
        Server server = tagged(call, version);
        List<String> tags = Json.strings(ServerSchemas.TAGS.read(call, "tags"));
        checkEditable(server, "update tags");
        return tags(servers.save(server.edited(tags, server.metadata(), server.locked(), call.now())));
    }

    private Server tagged(Call call, int version) {
        if (version < Since.TAGS) {
            throw new Refusal(404, "The resource could not be found.");
        }
        return servers.get(call.id());
    }

    private Reply act(Call call) {
        String action = call.json().properties().stream()
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
        switch (action) {
            case "lock", "unlock" -> servers.setLocked(call.id(), action.equals("lock"), call.now());
            case "reboot" -> reboot(servers.getUnlocked(call.id()), call.now());
            default -> throw new Refusal(400, "There is no such action: " + action);
        }
        return Reply.empty(202);
    }

    /** Takes no time. It cannot rescue a server that never came up. */
    private void reboot(Server server, Instant now) {
        if (server.state().launched() == null || server.step().isPresent()) {
            throw new Refusal(409, "Instance " + server.id() + " is in an invalid state for 'reboot'");
        }
        servers.save(server.resting(Server.ACTIVE, null, now));
    }

    private static void checkEditable(Server server, String action) {
        String vmState = ServerViews.vmState(server);
        if (!EDITABLE.contains(vmState)) {
            throw new Refusal(
                    409, "Cannot '%s' instance %s while it is in vm_state %s".formatted(action, server.id(), vmState));
        }
    }

    private static Reply metadata(Server server) {
        return Reply.ok(Json.object("metadata", server.metadata()));
    }

    private static Reply tags(Server server) {
        return Reply.ok(Json.object("tags", server.tags()));
    }
}
