package io.muster.simulator;

import static io.muster.simulator.SimulatorFixture.HTTP;
import static java.util.Objects.requireNonNullElse;

import io.muster.simulator.openstack.common.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** A bare OpenStack client. Bodies are JSON, with single quotes for the sake of the tests' readers. */
final class OpenStackClient {
    static final String NOVA = "/compute/v2.1";
    static final String SERVERS = NOVA + "/servers";
    static final String GLANCE = "/image/v2";
    static final String NEUTRON = "/networking/v2.0";
    static final String CINDER = "/volume/v3/" + Project.ID;

    private final URI root;
    String token = "none";
    String microversion = "2.79";

    OpenStackClient(URI root) {
        this.root = root;
    }

    Response login(String user, String password) {
        return login("""
                {'identity': {'methods': ['password'], 'password': {'user': {'name': '%s', 'password': '%s', 'domain': {'id': 'default'}}}},
                 'scope': {'project': {'name': 'demo', 'domain': {'name': 'Default'}}}}""".formatted(user, password));
    }

    Response login(String auth) {
        Response response = post("/identity/v3/auth/tokens", "{'auth': " + auth + "}");
        token = requireNonNullElse(response.header("X-Subject-Token"), token);
        return response;
    }

    Response get(String path) {
        return send("GET", path, "");
    }

    Response post(String path, String body) {
        return send("POST", path, body);
    }

    Response delete(String path) {
        return send("DELETE", path, "");
    }

    HttpRequest request(String method, String path, String body) {
        return HttpRequest.newBuilder(root.resolve(path))
                .timeout(Duration.ofMinutes(1))
                .header("X-Auth-Token", token)
                .header("OpenStack-API-Version", "compute " + microversion)
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .build();
    }

    Response send(String method, String path, String body) {
        try {
            return new Response(HTTP.send(request(method, path, body), HttpResponse.BodyHandlers.ofString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }
}
