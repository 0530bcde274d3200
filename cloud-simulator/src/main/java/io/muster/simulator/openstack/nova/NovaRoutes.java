package io.muster.simulator.openstack.nova;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.openstack.common.Links;
import io.muster.simulator.openstack.common.Microversions;
import io.muster.simulator.openstack.common.Service;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.keystone.Tokens;
import java.util.List;
import java.util.Optional;

/** Declares Nova's operations, behind its token check, microversion negotiation and policy. */
final class NovaRoutes {
    static final String VERSION = "/v2.1";

    private static final String LEGACY_HEADER = "X-OpenStack-Nova-API-Version";

    interface Handler {
        /** Answers at microversion 2.{@code version}. */
        Reply handle(Call call, int version);
    }

    private final Service nova;
    private final Tokens tokens;

    NovaRoutes(Service nova, Tokens tokens) {
        this.nova = nova;
        this.tokens = tokens;
    }

    static Refusal denied(String rule) {
        return new Refusal(403, "Policy doesn't allow os_compute_api:" + rule + " to be performed.");
    }

    void versionDocuments() {
        nova.on("versions", "GET /", call -> Reply.ok(Json.object("versions", List.of(description()))));
        nova.on(
                "versions",
                "GET " + VERSION,
                call -> versions().stamp(Reply.ok(Json.object("version", description())), Optional.empty()));
    }

    void read(String operation, String path, Handler handler) {
        on(operation, "GET " + path, handler);
    }

    void write(String operation, String route, String rule, Handler handler) {
        on(operation, route, (call, version) -> {
            tokens.authenticateWithCache(call).checkMayWrite(() -> denied(rule));
            return handler.handle(call, version);
        });
    }

    private void on(String operation, String route, Handler handler) {
        nova.on(operation, route.replace(" ", " " + VERSION), call -> {
            tokens.authenticateWithCache(call);
            Microversions versions = versions();
            Optional<String> asked =
                    versions.askedIn(call.request()).or(() -> call.request().header(LEGACY_HEADER));
            Reply reply = nova.answer(admitted -> handler.handle(admitted, versions.negotiate(asked)), call);
            return versions.stamp(reply, asked).withHeader(LEGACY_HEADER, versions.echo(asked));
        });
    }

    private Microversions versions() {
        return new Microversions("compute", 2, 1, nova.site().settings().get(OpenStackSettings.MAX_MICROVERSION));
    }

    private ObjectNode description() {
        ObjectNode version = versions().describe("v2.1", nova.url() + VERSION + "/");
        version.withArrayProperty("links")
                .add(Links.link("describedby", "http://docs.openstack.org/").put("type", "text/html"));
        version.putArray("media-types")
                .addObject()
                .put("base", "application/json")
                .put("type", "application/vnd.openstack.compute+json;version=2.1");
        return version;
    }
}
