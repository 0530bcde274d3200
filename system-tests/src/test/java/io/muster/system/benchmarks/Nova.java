package io.muster.system.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.muster.system.Stack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;

/** The least of an OpenStack client, for the peers. It shares nothing with Muster's. */
final class Nova {

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String token;
    private final String compute;
    private final String template;

    /** Logs in by password, and looks up flavor {@code small}, image {@code base} and network {@code private}. */
    Nova(JsonNode auth) {
        HttpResponse<String> login = send("POST", auth.path("auth_url").asText() + "/auth/tokens", """
                {"auth": {"identity": {"methods": ["password"], "password": {"user": {"name": %s, "domain": {"name": %s}, "password": %s}}},
                 "scope": {"project": {"name": %s, "domain": {"name": %s}}}}}""".formatted(
                        auth.get("username"),
                        auth.get("user_domain_name"),
                        auth.get("password"),
                        auth.get("project_name"),
                        auth.get("project_domain_name")));
        token = login.headers().firstValue("X-Subject-Token").orElseThrow();
        JsonNode catalog = Stack.parse(login.body()).at("/token/catalog");
        compute = endpoint(catalog, "compute");
        template = "\"flavorRef\": %s, \"imageRef\": %s, \"networks\": [{\"uuid\": %s}]"
                .formatted(
                        having(get(compute + "/flavors").path("flavors"), "name", "small")
                                .get("id"),
                        get(endpoint(catalog, "image") + "/v2/images?name=base").at("/images/0/id"),
                        get(endpoint(catalog, "network") + "/v2.0/networks?name=private")
                                .at("/networks/0/id"));
    }

    /** The {@code auth} of an entry in the text of a {@code clouds.yaml}. */
    static JsonNode auth(String cloudsYaml, String entry) {
        try {
            return new YAMLMapper()
                    .readTree(cloudsYaml)
                    .path("clouds")
                    .path(entry)
                    .path("auth");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String create(String name) {
        String body = "{\"server\": {\"name\": \"%s\", \"tags\": [\"%1$s\"], %s}}".formatted(name, template);
        return Stack.parse(send("POST", compute + "/servers", body).body())
                .at("/server/id")
                .asText();
    }

    String status(String id) {
        return get(compute + "/servers/" + id).at("/server/status").asText();
    }

    /** The status of each server on the first page, by its id. */
    Map<String, String> statuses() {
        return get(compute + "/servers/detail")
                .path("servers")
                .valueStream()
                .collect(Collectors.toMap(
                        server -> server.path("id").asText(),
                        server -> server.path("status").asText()));
    }

    void delete(String id) {
        send("DELETE", compute + "/servers/" + id, "");
    }

    private static String endpoint(JsonNode catalog, String type) {
        return having(having(catalog, "type", type).path("endpoints"), "interface", "public")
                .path("url")
                .asText()
                .replaceFirst("/$", "");
    }

    private static JsonNode having(JsonNode array, String key, String value) {
        return array.valueStream()
                .filter(item -> item.path(key).asText().equals(value))
                .findFirst()
                .orElseThrow();
    }

    private JsonNode get(String url) {
        return Stack.parse(send("GET", url, "").body());
    }

    private HttpResponse<String> send(String method, String url, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofMinutes(1))
                .headers("Content-Type", "application/json", "OpenStack-API-Version", "compute 2.69")
                .method(
                        method,
                        body.isEmpty()
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(body));
        try {
            HttpResponse<String> reply = http.send(
                    (token == null ? request : request.header("X-Auth-Token", token)).build(),
                    HttpResponse.BodyHandlers.ofString());
            if (reply.statusCode() >= 300) {
                throw new IOException(method + " " + url + " answered " + reply.statusCode() + ": " + reply.body());
            }
            return reply;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
