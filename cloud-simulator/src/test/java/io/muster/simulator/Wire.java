package io.muster.simulator;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.http.Json;
import io.muster.simulator.openstack.common.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;

/** A bare OpenStack client. Bodies are JSON, with single quotes for the sake of the tests' readers. */
final class Wire {
    static final String NOVA = "/compute/v2.1";
    static final String SERVERS = NOVA + "/servers";
    static final String GLANCE = "/image/v2";
    static final String NEUTRON = "/networking/v2.0";
    static final String CINDER = "/volume/v3/" + Project.ID;
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Response(HttpResponse<String> raw) {
        int status() {
            return raw.statusCode();
        }

        String header(String name) {
            return raw.headers().firstValue(name).orElse(null);
        }

        JsonNode at(String pointer) {
            try {
                return Json.MAPPER.readTree(raw.body()).at(pointer);
            } catch (JsonProcessingException e) {
                throw new AssertionError("Not JSON: " + raw.body(), e);
            }
        }

        String text(String pointer) {
            assertThat(at(pointer).isMissingNode())
                    .as("%s is missing from %s", pointer, raw.body())
                    .isFalse();
            return at(pointer).asText();
        }

        List<String> names(String collection) {
            assertThat(status()).as(raw.body()).isEqualTo(200);
            return Json.elements(at("/" + collection))
                    .map(row -> row.path("name").asText())
                    .toList();
        }
    }

    private final URI root;
    String token = "none";
    String microversion = "2.79";

    Wire(URI root) {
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
