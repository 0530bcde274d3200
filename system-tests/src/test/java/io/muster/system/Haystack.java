package io.muster.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;

/** Everything that a stack has said or kept, by where it was found. */
final class Haystack {

    private final Map<String, String> places = new TreeMap<>();

    void add(String place, String text) {
        places.merge(place, text, (former, more) -> former + "\n" + more);
    }

    /** Logs, every topic, every table, metrics, health and all that the API says of these fleets. */
    void gather(Stack stack, String... fleets) throws Exception {
        try (Stream<Path> logs = Files.list(stack.home.resolve("logs"))) {
            for (Path log : logs.toList()) {
                add("log " + log.getFileName(), new String(Files.readAllBytes(log), UTF_8));
            }
        }
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", stack.about("/kafka")))) {
            for (String topic : admin.listTopics().names().get(1, TimeUnit.MINUTES)) {
                new Topics(stack).read(topic).forEach(record -> {
                    add("topic " + topic, record.key() + " " + record.value());
                    record.headers().forEach(header -> add("headers of " + topic, new String(header.value(), UTF_8)));
                });
            }
        }
        for (Service service : Service.values()) {
            for (String table :
                    stack.sql(service.id(), "select tablename from pg_tables where schemaname = current_schema")) {
                add(
                        "table " + service.id() + "." + table,
                        String.join("\n", stack.sql(service.id(), "select t::text from " + table + " t")));
            }
            add("metrics", Scrape.of(stack, service).text());
        }
        Stream.of("/v1/holds", "/v1/accounts", "/q/health")
                .forEach(path -> add(path, stack.get(path).body()));
        for (String fleet : fleets) {
            for (JsonNode machine : stack.machines(fleet)) {
                add("status", machine.toString());
                add("history", stack.history(machine.path("name").asText()).toString());
            }
        }
    }

    Set<String> placesOf(String secret) {
        List<String> forms = forms(secret);
        return places.entrySet().stream()
                .filter(place -> forms.stream().anyMatch(place.getValue()::contains))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** As it is, in hex, and in base64 at each of the three alignments that it can have inside a longer text. */
    private static List<String> forms(String secret) {
        List<String> forms = new ArrayList<>(List.of(secret, HexFormat.of().formatHex(secret.getBytes(UTF_8))));
        for (int skipped = 0; skipped < 3; skipped++) {
            String whole = secret.substring(skipped, secret.length() - (secret.length() - skipped) % 3);
            forms.add(Base64.getEncoder().encodeToString(whole.getBytes(UTF_8)));
        }
        return forms;
    }
}
