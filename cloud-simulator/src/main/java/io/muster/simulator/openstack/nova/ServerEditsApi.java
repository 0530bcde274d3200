package io.muster.simulator.openstack.nova;

import io.muster.simulator.cloud.Call;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.openstack.common.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Changes to a server that exists: its metadata and its tags. */
final class ServerEditsApi {
    private static final int MOST_TAGS = 50;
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
        nova.write("addTag", "PUT /servers/{id}/tags/{tag}", "os-server-tags:update", this::addTag);
        nova.write("deleteTag", "DELETE /servers/{id}/tags/{tag}", "os-server-tags:delete", this::deleteTag);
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
        Servers.checkState(server, action, EDITABLE);
        servers.checkMetadataQuota(metadata.size());
        return servers.save(server.edited(server.tags(), metadata, false, call.now()));
    }

    private Reply replaceTags(Call call, int version) {
        Server server = tagged(call, version);
        List<String> tags = Json.strings(ServerSchemas.TAGS.read(call, "tags"));
        Servers.checkState(server, "update tags", EDITABLE);
        return tags(servers.save(server.edited(tags, server.metadata(), server.locked(), call.now())));
    }

    private Reply addTag(Call call, int version) {
        Server server = tagged(call, version);
        String tag = call.variable("tag");
        Servers.checkState(server, "update tag", EDITABLE);
        ServerSchemas.TAGS.check("tag", Json.tree(List.of(tag)));
        if (server.tags().size() >= MOST_TAGS) {
            throw new Refusal(400, "The number of tags exceeded the per-server limit " + MOST_TAGS);
        }
        if (server.tags().contains(tag)) {
            return Reply.empty(204);
        }
        List<String> tags =
                Stream.concat(server.tags().stream(), Stream.of(tag)).toList();
        servers.save(server.edited(tags, server.metadata(), server.locked(), call.now()));
        return Reply.empty(201);
    }

    private Reply deleteTag(Call call, int version) {
        Server server = tagged(call, version);
        Servers.checkState(server, "delete tag", EDITABLE);
        List<String> tags = new ArrayList<>(server.tags());
        if (!tags.remove(call.variable("tag"))) {
            throw new Refusal(404, "Instance " + server.id() + " has no tag '" + call.variable("tag") + "'");
        }
        servers.save(server.edited(List.copyOf(tags), server.metadata(), server.locked(), call.now()));
        return Reply.empty(204);
    }

    private Server tagged(Call call, int version) {
        if (version < Since.TAGS) {
            throw new Refusal(404, "The resource could not be found.");
        }
        return servers.get(call.id());
    }

    private static Reply metadata(Server server) {
        return Reply.ok(Json.object("metadata", server.metadata()));
    }

    private static Reply tags(Server server) {
        return Reply.ok(Json.object("tags", server.tags()));
    }
}
