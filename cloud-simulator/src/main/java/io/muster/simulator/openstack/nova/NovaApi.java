package io.muster.simulator.openstack.nova;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import io.muster.simulator.openstack.cinder.Volumes;
import io.muster.simulator.openstack.common.Errors;
import io.muster.simulator.openstack.common.Paging;
import io.muster.simulator.openstack.common.Service;
import io.muster.simulator.openstack.glance.Images;
import io.muster.simulator.openstack.keystone.Tokens;
import io.muster.simulator.openstack.neutron.Networks;
import java.util.stream.Stream;

/** Creates, shows, lists and deletes servers, and brings in the rest of Nova's API. */
public final class NovaApi {
    public static final String ROOT = "/compute";

    private final Site site;
    private final Servers servers;
    private final Lifecycle lifecycle;
    private final NovaRoutes nova;
    private final Admission admission;
    private final ServerSearch search;
    private final ServerViews views;
    private final ServerActionsApi actions;
    private final AttachmentsApi attachments;

    public NovaApi(
            Router<Operation> router,
            Site site,
            Tokens tokens,
            Servers servers,
            Lifecycle lifecycle,
            Power power,
            Images images,
            Networks networks,
            Volumes volumes) {
        this.site = site;
        this.servers = servers;
        this.lifecycle = lifecycle;
        nova = new NovaRoutes(new Service(router, site, "nova", ROOT, Errors::fault), tokens);
        admission = new Admission(site, tokens, servers, images, networks, volumes);
        search = new ServerSearch(site, servers);
        views = new ServerViews(site.url() + ROOT, networks, volumes);
        actions = new ServerActionsApi(servers, power);
        attachments = new AttachmentsApi(site, servers, volumes);
    }

    public void register() {
        nova.write("createServer", "POST /servers", "servers:create", this::create);
        nova.read(
                "listServers",
                "/servers",
                (call, version) ->
                        page(call, search.find(call, version, "index").map(views::summary)));
        nova.read(
                "listServers",
                "/servers/detail",
                (call, version) ->
                        page(call, search.find(call, version, "detail").map(server -> views.listed(server, version))));
        nova.read(
                "showServer",
                "/servers/{id}",
                (call, version) -> Reply.ok(Json.object("server", views.shown(servers.get(call.id()), version))));
        nova.write("deleteServer", "DELETE /servers/{id}", "servers:delete", (call, version) -> {
            lifecycle.startDeleting(servers.getUnlocked(call.id()), call.now());
            return Reply.empty(204).withHeader("Content-Type", "application/json");
        });
        nova.versionDocuments();
        new ServerEditsApi(servers).register(nova);
        actions.register(nova);
        attachments.register(nova);
        new ProjectApi(site, servers).register(nova);
    }

    private Reply create(Call call, int version) {
        JsonNode given = ServerSchemas.create(version).read(call, "server");
        Server server = lifecycle.accept(
                admission.admit(call, given),
                Json.strings(given.path("tags")),
                Json.stringMap(given.path("metadata")),
                call.now());
        ObjectNode view = views.accepted(
                server, given.path("adminPass").asText(site.newUuid().substring(24)));
        return Reply.json(202, Json.object("server", view))
                .withHeader("Location", view.at("/links/0/href").asText());
    }

    private Reply page(Call call, Stream<ObjectNode> found) {
        return Reply.ok(Paging.page(site, call, "servers", found));
    }
}
