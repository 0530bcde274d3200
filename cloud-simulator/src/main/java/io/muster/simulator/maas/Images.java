package io.muster.simulator.maas;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.maas.control.MaasSettings;
import io.muster.simulator.store.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The boot resources, and the names under which a deployment finds them. */
record Images(Table<String> table, Settings settings) {
    static final String DEFAULT = "ubuntu/noble";

    private static final Map<String, String> UBUNTU_VERSIONS = Map.of("ubuntu/noble", "24.04", "ubuntu/jammy", "22.04");

    void seed() {
        Stream.of("ubuntu/noble", "ubuntu/jammy", "base").forEach(name -> table.put(name, name));
    }

    String delete(String name) {
        table.remove(table.find(name).orElseThrow(() -> new Refusal(404, "There is no image " + name)));
        return name;
    }

    /** A list shows no alias. Only an Ubuntu image's kernel tells its version. */
    List<ObjectNode> views() {
        return table.oldestFirst().map(this::view).toList();
    }

    /** By its release, by an alias, or as the last of its operating system. */
    String series(String given) {
        List<String> known = table.oldestFirst()
                .map(name -> name.contains("/") ? name : "custom/" + name)
                .toList();
        return known.stream()
                .filter(name -> isCalled(name, given) || isCalled(aliasOf(name), given))
                .findFirst()
                .or(() -> known.stream()
                        .filter(name -> name.startsWith(given + "/"))
                        .max(Comparator.naturalOrder()))
                .orElseThrow(() -> Form.notOneOf("distro_series", given, known));
    }

    private String aliasOf(String name) {
        return settings.get(MaasSettings.MINOR_VERSION) >= 6 && UBUNTU_VERSIONS.containsKey(name)
                ? "ubuntu/" + UBUNTU_VERSIONS.get(name)
                : name;
    }

    private static boolean isCalled(String name, String given) {
        return name.equals(given) || name.endsWith("/" + given);
    }

    private ObjectNode view(String name) {
        long id = table.position(name).orElseThrow();
        return Json.object()
                .put("id", id)
                .put("type", name.contains("/") ? "Synced" : "Uploaded")
                .put("name", name)
                .put(
                        "architecture",
                        UBUNTU_VERSIONS.containsKey(name) ? "amd64/ga-" + UBUNTU_VERSIONS.get(name) : "amd64/generic")
                .put("resource_uri", Routes.uri("boot-resources/" + id));
    }
}
