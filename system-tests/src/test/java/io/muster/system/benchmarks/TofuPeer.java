package io.muster.system.benchmarks;

import io.muster.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** OpenTofu with its OpenStack provider. Providers come from the folder {@code plugins} beside its {@code bin}, and are never downloaded. */
public final class TofuPeer {
    private static final String CONFIGURATION = """
            terraform {
              required_providers {
                openstack = { source = "%s" }
              }
            }
            resource "openstack_compute_instance_v2" "server" {
              count       = %d
              name        = "tofu-${count.index}"
              image_name  = "base"
              flavor_name = "small"
              network { name = "private" }
            }
            """;

    private TofuPeer() {}

    public static boolean isInstalled() {
        return Program.find("tofu")
                .filter(tofu -> Files.isDirectory(plugins(tofu)))
                .isPresent();
    }

    /** Makes the servers in the project of that entry, and gives the state file. */
    public static Path create(String cloudsYaml, String entry, int servers) throws IOException {
        Path plugins = plugins(Program.find("tofu").orElseThrow());
        Path folder = Program.newFolder("tofu");
        try (Stream<Path> found = Files.find(plugins, 3, (path, any) -> path.endsWith("openstack"))) {
            Files.writeString(
                    folder.resolve("main.tf"),
                    CONFIGURATION.formatted(plugins.relativize(found.findFirst().orElseThrow()), servers));
        }
        Map<String, String> environment = new HashMap<>(Map.of("CHECKPOINT_DISABLE", "1"));
        Nova.auth(cloudsYaml, entry)
                .properties()
                .forEach(key -> environment.put(
                        "OS_" + key.getKey().toUpperCase(Locale.ROOT),
                        key.getValue().asText()));
        Program.run(environment, "", List.of("tofu", "-chdir=" + folder, "init", "-plugin-dir=" + plugins))
                .succeeded();
        Program.run(environment, "", List.of("tofu", "-chdir=" + folder, "apply", "-auto-approve"))
                .succeeded();
        return folder.resolve("terraform.tfstate");
    }

    private static Path plugins(Path tofu) {
        return tofu.getParent().resolveSibling("plugins");
    }
}
