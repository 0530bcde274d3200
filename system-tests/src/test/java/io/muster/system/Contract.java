package io.muster.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import io.muster.core.spec.FleetSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Judges traffic by the published documents. They let a client ignore new fields; here every object is closed, so that
 * a field which they do not describe is an error.
 */
final class Contract {
    static final String OPENAPI = "openapi.yaml";
    static final String ASYNCAPI = "asyncapi.yaml";
    static final String FLEET = "fleet.schema.json";

    private static final Path FOLDER = Program.CHECKOUT.resolve("request-service/src/main/resources/META-INF");
    private static final String BASE = "https://muster.invalid/";
    private static final YAMLMapper YAML = new YAMLMapper();

    private final JsonNode openApi = document(OPENAPI);
    private final JsonNode asyncApi = document(ASYNCAPI);
    private final Set<String> succeeded = new TreeSet<>();
    private final SchemaRegistry registry = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder -> builder.schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .formatAssertionsEnabled(true)
                            .build())
                    .schemas(Stream.of(OPENAPI, ASYNCAPI, FLEET)
                            .collect(Collectors.toMap(
                                    name -> BASE + name,
                                    name -> (name.equals(FLEET) ? document(name) : closed(document(name)))
                                            .toString()))));

    static JsonNode document(String name) {
        try {
            return name.equals(FLEET) ? FleetSchema.get() : parse(Files.readString(FOLDER.resolve(name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode parse(String yaml) throws IOException {
        return YAML.readTree(yaml);
    }

    /** Each as {@code METHOD /path}. */
    List<String> operations() {
        return openApi.path("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
    }

    /** The operations of which a successful call has been checked. */
    Set<String> succeeded() {
        return succeeded;
    }

    List<String> topics() {
        return asyncApi.path("channels").findValuesAsText("address");
    }

    /** The route, its parameters, the status, the media type and the body must all be documented. */
    void check(String method, String address, Stack.Answer answer) {
        URI uri = URI.create(address);
        String route = operations().stream()
                .filter(each -> (method + " " + uri.getPath()).matches(each.replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow(() -> new AssertionError(method + " " + address + " is not documented"));
        String operation =
                "/paths/" + escaped(route.substring(method.length() + 1)) + "/" + method.toLowerCase(Locale.ROOT);
        String response = resolved(openApi, operation + "/responses/" + answer.status());
        String schema = response + "/content/" + escaped(answer.type().replaceFirst(";.*", "")) + "/schema";
        boolean hasBody = answer.status() != 204;

        assertThat(openApi.at(hasBody ? schema : response).isObject())
                .as("%s is documented for %s", answer, route)
                .isTrue();
        if (hasBody && answer.type().contains("json")) {
            assertThat(errors(OPENAPI, schema, answer.json()))
                    .as("%s of %s", answer, route)
                    .isEmpty();
        }
        if (answer.status() < 300) {
            succeeded.add(route);
            List<String> documented = IntStream.range(
                            0, openApi.at(operation + "/parameters").size())
                    .mapToObj(i -> openApi.at(resolved(openApi, operation + "/parameters/" + i) + "/name")
                            .asText())
                    .toList();
            assertThat(Stream.ofNullable(uri.getQuery()).flatMap(query -> Stream.of(query.split("&", -1))))
                    .allSatisfy(parameter ->
                            assertThat(parameter.replaceFirst("=.*", "")).isIn(documented));
        }
    }

    /** Its value and headers must be those of exactly one of its topic's messages. */
    void check(ConsumerRecord<String, String> record) {
        ObjectNode headers = YAML.createObjectNode();
        record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
        Map<String, List<String>> errors = new HashMap<>();
        asyncApi.path("channels")
                .valueStream()
                .filter(channel -> channel.path("address").asText().equals(record.topic()))
                .flatMap(channel -> channel.path("messages").findValuesAsText("$ref").stream())
                .map(reference -> reference.substring(1))
                .forEach(message -> {
                    List<String> found = new ArrayList<>();
                    if (asyncApi.at(message).has("headers")) {
                        found.addAll(errors(ASYNCAPI, message + "/headers", headers));
                    }
                    if (asyncApi.at(message).has("payload")) {
                        found.addAll(errors(ASYNCAPI, message + "/payload", Stack.parse(record.value())));
                    }
                    errors.put(message, found);
                });

        assertThat(errors.values())
                .as("%s %s on %s", headers, record.value(), record.topic())
                .containsOnlyOnce(List.of());
    }

    List<String> errors(String document, String pointer, JsonNode value) {
        return registry.getSchema(SchemaLocation.of(BASE + document + "#" + pointer)).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    private static String resolved(JsonNode document, String pointer) {
        return document.at(pointer).path("$ref").asText("#" + pointer).substring(1);
    }

    private static String escaped(String key) {
        return key.replace("/", "~1");
    }

    private static JsonNode closed(JsonNode node) {
        node.forEach(Contract::closed);
        if (node instanceof ObjectNode schema
                && schema.path("type").asText().equals("object")
                && schema.has("properties")) {
            schema.putIfAbsent("additionalProperties", schema.booleanNode(false));
        }
        return node;
    }
}
