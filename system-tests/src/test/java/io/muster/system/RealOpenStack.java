package io.muster.system;

import static io.muster.system.Stack.items;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The project that the profile {@code openstack} is given, as the {@code openstack} command shows it. docs/internals/testing.md lists the settings. */
final class RealOpenStack {
    static final String CLOUDS = System.getProperty("openstack.clouds");
    static final String ENTRY = System.getProperty("openstack.entry", "lab");
    static final String ADMIN = System.getProperty("openstack.admin", "lab-admin");
    static final String IMAGE = System.getProperty("openstack.image", "base");
    static final String FLAVOR = System.getProperty("openstack.flavor", "small");
    static final String UNPLACEABLE = System.getProperty("openstack.unplaceable", "unplaceable");
    static final String NETWORK = System.getProperty("openstack.network", "private");
    static final String EXTERNAL = System.getProperty("openstack.external", "public");

    private RealOpenStack() {}

    static void requireEmpty() {
        assertThat(CLOUDS).as("-Dopenstack.clouds=/path/to/clouds.yaml").isNotNull();
        assertThat(servers()).as("the project's servers, before the test").isEmpty();
    }

    static String project() {
        return openstack(ENTRY, "token issue -f json").json().path("project_id").asText();
    }

    /** Its line in an accounts file, under the name {@code real}. */
    static String account() {
        return "real: {cloud: openstack, cloudsFile: '%s', entry: '%s', observeInterval: 5s}".formatted(CLOUDS, ENTRY);
    }

    /** What an entry needs there. */
    static String keys(String image) {
        return "account: real, image: '%s', size: '%s', network: '%s'".formatted(image, FLAVOR, NETWORK);
    }

    static JsonNode server(String id) {
        return openstack(ENTRY, "--os-compute-api-version 2.26 server show -f json", id)
                .json();
    }

    static List<JsonNode> list(String things) {
        return items(openstack(ENTRY, things + " list -f json").json());
    }

    static String upload(Path disk) {
        String format = openstack(ENTRY, "image show -f json", IMAGE)
                .json()
                .path("disk_format")
                .asText();
        return openstack(
                        ENTRY,
                        "image create -f json --disk-format " + format + " --file",
                        disk.toString(),
                        "muster-test")
                .json()
                .path("id")
                .asText();
    }

    static void setInstanceQuota(int instances) {
        openstack(ADMIN, "quota set --force --instances " + instances, project());
    }

    static List<JsonNode> servers() {
        return items(openstack(ENTRY, "server list -f json").json());
    }

    static List<String> ports() {
        return texts(openstack(ENTRY, "port list -f json").json(), "/ID");
    }

    static Program.Result openstack(String entry, String words, String... arguments) {
        List<String> command = Stream.of(
                        Stream.of("openstack", "--os-cloud", entry), Stream.of(words.split(" ")), Stream.of(arguments))
                .flatMap(each -> each)
                .toList();
        return Program.run(Map.of("OS_CLIENT_CONFIG_FILE", CLOUDS), "", command).succeeded();
    }

    /** Gives what puts the quotas back as they are now. */
    static Runnable quotaRestorer() {
        List<JsonNode> limits =
                items(openstack(ENTRY, "limits show --absolute -f json").json());
        String quotas = Stream.of("instances", "cores")
                .flatMap(resource -> limits.stream()
                        .filter(limit -> limit.path("Name").asText().matches("(?i)max_?total_?" + resource))
                        .map(limit ->
                                "--" + resource + "=" + limit.path("Value").asText()))
                .collect(Collectors.joining(" "));
        return () -> openstack(ADMIN, "quota set --force " + quotas, project());
    }
}
