package io.muster.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** {@code docker-compose.yml}, with each variable at its default, and each optional file named. */
final class ComposeFile {
    static final Path PATH = Installation.current().root().resolve("docker-compose.yml");

    private ComposeFile() {}

    static JsonNode services() {
        try {
            String text = Files.readString(PATH).replaceAll("\\$\\{\\w+:[-+]([^}]*)}", "$1");
            Load yaml =
                    new Load(LoadSettings.builder().setSchema(new CoreSchema()).build());
            return new ObjectMapper().valueToTree(yaml.loadFromString(text)).required("services");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The containers that run the service. */
    static List<String> containersOf(Service service) {
        List<String> names = services()
                .propertyStream()
                .filter(entry ->
                        entry.getValue().at("/build/args/MODULE").asText().equals(service.module())
                                && entry.getValue().has("restart"))
                .map(Map.Entry::getKey)
                .toList();
        assertThat(names).isNotEmpty();
        return names;
    }

    static List<String> serviceContainers() {
        return Stream.of(Service.values())
                .flatMap(service -> containersOf(service).stream())
                .toList();
    }

    static Map<String, String> environment(String service) {
        return services()
                .required(service)
                .required("environment")
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, variable -> variable.getValue().asText()));
    }

    static List<String> volumes(String service) {
        return services()
                .required(service)
                .required("volumes")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
