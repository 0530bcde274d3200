package io.muster.clouds.fleets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.json.Json;
import io.muster.core.spec.Request;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Both sides of each limit on a request. The time limit is for work that is not linear, which would take hours. */
@Timeout(120)
class LimitsTest {
    private static final int MIB = 1024 * 1024;
    private static final String ENTRY = "name: web\naccount: sim-maas\n";

    private static String repeat(int times, IntFunction<String> each) {
        return IntStream.range(0, times).mapToObj(each).collect(Collectors.joining());
    }

    private static String list(int size, String form) {
        return "[" + repeat(size, i -> form.formatted(i) + ",") + "]";
    }

    private static String on(String cloud, String keys) {
        return "{name: web, account: sim-%s, image: 'a:b:c:d', size: s, %s}".formatted(cloud, keys);
    }

    private static Arguments limit(String name, int most, String refusal, IntFunction<String> request) {
        return argumentSet(name, most, refusal, request);
    }

    static Stream<Arguments> sizes() {
        return Stream.of(
                limit("bytes", 32 * MIB, "larger than 32 MiB", bytes -> {
                    String json = "{\"name\": \"web\", \"account\": \"sim-maas\"}";
                    return json + " ".repeat(bytes - json.length());
                }),
                limit("a line of YAML", MIB, "at most 1 MiB", length -> ENTRY + "x-a: " + "a".repeat(length - 5)),
                limit(
                        "nesting in YAML",
                        32,
                        "more than 32 levels",
                        depth -> ENTRY + "x-a: " + "[".repeat(depth - 1) + "]".repeat(depth - 1)),
                limit(
                        "nesting in JSON",
                        32,
                        "more than 32 levels",
                        depth -> "{\"name\": \"web\", \"account\": \"sim-maas\", \"x-a\": " + "[".repeat(depth - 1)
                                + "]".repeat(depth - 1) + "}"),
                // Six are the document, its name and account, and its three lists.
                limit(
                        "values",
                        1_000_000,
                        "more than 1000000 values",
                        values -> ENTRY + "x-a: &a " + list(999, "a") + "\nx-b: " + list(998, "*a") + "\nx-c: "
                                + list(values - 999_005, "a")),
                limit(
                        "text with aliases",
                        64 * MIB,
                        "more than 64 MiB of text",
                        characters -> ENTRY + "x-a: &a " + "a".repeat(MIB / 2) + "\nx-b: " + list(126, "*a") + "\nx-c: "
                                + "a".repeat(characters - 127 * MIB / 2 - 31)),
                limit("count", 10_000, "from 0 to 10000", count -> ENTRY + "count: " + count),
                limit(
                        "counts together",
                        10_000,
                        "at most 10000 machines",
                        count -> ENTRY + "---\n" + ENTRY + "count: " + (count - 1)),
                limit(
                        "entries",
                        10_000,
                        "at most 10000 entries",
                        count -> "machines: " + list(count, "{name: m%d, account: sim-maas}")),
                limit(
                        "documents",
                        10_000,
                        "at most 10000 machines",
                        count -> repeat(count, i -> "---\n{name: m" + i + ", account: sim-maas}\n")));
    }

    static Stream<Arguments> keys() {
        return Stream.of(
                limit("name", 63, "up to 63", length -> ENTRY.replace("web", "a".repeat(length))),
                limit(
                        "numbered name",
                        60,
                        "longer than 63",
                        length -> ENTRY.replace("web", "a".repeat(length)) + "count: 10"),
                limit("requestId", 200, "at most 200", length -> ENTRY + "requestId: " + "a".repeat(length)),
                limit("a value", 8192, "1 to 8192", length -> ENTRY + "image: " + "a".repeat(length)),
                limit("zones", 16, "at most 16", size -> ENTRY + "zone: " + list(size, "z%d")),
                limit("security groups", 32, "at most 32", size -> on("aws", "securityGroups: " + list(size, "g%d"))),
                limit("volumes", 24, "at most 24", size -> on("aws", "volumes: " + list(size, "{sizeGb: 1}"))),
                limit(
                        "labels",
                        40,
                        "at most 40 labels",
                        size -> ENTRY + "labels:\n" + repeat(size, i -> "  k" + i + ": v\n")),
                limit("a label's key", 128, "1 to 128", length -> ENTRY + "labels: {" + "k".repeat(length) + ": v}"));
    }

    static Stream<Arguments> pools() {
        String pool = "pools: {name: web, account: sim-maas, %s}\n";
        return Stream.of(
                limit(
                        "pools",
                        1000,
                        "at most 1000 entries",
                        count -> "pools: " + list(count, "{name: p%d, account: sim-maas}")),
                limit(
                        "pools of all documents",
                        1000,
                        "at most 1000 pools",
                        count -> repeat(count, i -> "---\npools: {name: p" + i + ", account: sim-maas}\n")),
                limit(
                        "members and machines together",
                        10_000,
                        "at most 10000 machines",
                        count -> ENTRY + "---\n" + pool.formatted("count: " + (count - 1))),
                limit(
                        "a pool's name",
                        57,
                        "at most 57",
                        length -> pool.replace("web", "a".repeat(length)).formatted("")),
                limit("overflow", 8, "at most 8", size -> pool.formatted("overflow: " + list(size, "{zone: z%d}"))),
                limit(
                        "brakeAfter",
                        100,
                        "from 1 to 100",
                        count -> pool.formatted("rollout: {brakeAfter: " + count + "}")),
                limit("a percentage", 100, "up to 100%", share -> pool.formatted("heal: {atMost: " + share + "%}")));
    }

    static Stream<Arguments> clouds() {
        Map<String, IntFunction<String>> keys = Map.of(
                "label", length -> "labels: {k: " + "v".repeat(length) + "}",
                "userData", bytes -> "userData: ö" + "a".repeat(bytes - 2));
        Map<String, String> entries = Map.of(
                "aws", on("aws", "%s"),
                "azure", on("azure", "network: n, sshKey: ssh-rsa AAAAa, %s"),
                "openstack", on("openstack", "%s"),
                "maas", "{name: web, account: sim-maas, %s}");
        return Stream.of(
                        "aws label 256",
                        "azure label 256",
                        "openstack label 255",
                        "maas label 4096",
                        "aws userData 16384",
                        "azure userData 65535",
                        "openstack userData 49149",
                        "maas userData 262144")
                .map(row -> row.split(" ", -1))
                .map(row -> limit(
                        row[0] + " " + row[1],
                        Integer.parseInt(row[2]),
                        "at most " + row[2],
                        size -> entries.get(row[0]).formatted(keys.get(row[1]).apply(size))));
    }

    @ParameterizedTest
    @MethodSource({"sizes", "keys", "pools", "clouds"})
    void theLimitIsAcceptedAndOneMoreIsRefusedByName(int most, String refusal, IntFunction<String> request) {
        assertThat(Fleets.mistakes(request.apply(most))).isEmpty();
        assertThat(Fleets.mistakes(request.apply(most + 1)))
                .singleElement()
                .asString()
                .contains(refusal);
    }

    @Test
    void specsAreLimitedOnceCountsAreMultipliedOut() {
        String entry = ENTRY + "userData: " + "a".repeat(40_000) + "\ncount: ";
        int most =
                32 * MIB / Json.write(Fleets.machines(entry + 1).get(0).spec()).length();

        assertThat(Fleets.machines(entry + most)).hasSize(most);
        assertThat(Fleets.mistakes(entry + (most + 1)))
                .singleElement()
                .asString()
                .contains("more than 32 MiB");
    }

    @Test
    void aPoolCountsWithAllItsEntriesAndEachMemberWithTheLargest() {
        String large = "userData: " + "a".repeat(40_000);
        int most = 32
                * MIB
                / Json.write(Fleets.machines(ENTRY + large).get(0).spec()).length();
        String pool = "pools: {name: web, account: sim-maas, count: %d, %s}";

        assertThat(Fleets.mistakes(pool.formatted(most - 1, large))).isEmpty();
        assertThat(List.of(
                        pool.formatted(most - 1, large + ", overflow: {zone: b}"),
                        pool.formatted(most, "overflow: {" + large + "}")))
                .allSatisfy(fleet -> assertThat(Fleets.mistakes(fleet))
                        .singleElement()
                        .asString()
                        .contains("more than 32 MiB"));
    }

    /** Each has over a kilobyte of user data of its own, and the file is indented as a program would print it. */
    @Test
    void tenThousandSeparateEntriesFitWithAllTheirKeys() {
        List<JsonNode> kinds = Fleets.tree(Fleets.EVERY_KEY)
                .path("machines")
                .valueStream()
                .filter(entry -> !entry.has("adopt"))
                .toList();
        ObjectNode fleet = Json.MAPPER.createObjectNode();
        for (int i = 0; i < 10_000; i++) {
            ObjectNode entry = kinds.get(i % kinds.size()).deepCopy();
            entry.put("name", "machine-" + i)
                    .put("userData", "#cloud-config\n# " + i + "\n" + "- a-package\n".repeat(100));
            fleet.withArray("machines").add(entry.without("count"));
        }

        assertThat(Fleets.machines(fleet.toPrettyString()))
                .hasSize(10_000)
                .last()
                .extracting(Request.Wanted::name)
                .isEqualTo("machine-9999");
    }

    @Test
    void aHundredMistakesAreReportedAndThenThatThereAreMore() {
        assertThat(Fleets.mistakes(ENTRY + repeat(100, i -> "key" + i + ": a\n")))
                .hasSize(100)
                .last()
                .asString()
                .contains("key99");
        assertThat(Fleets.mistakes(ENTRY + repeat(5000, i -> "key" + i + ": a\n")))
                .hasSize(101)
                .last()
                .asString()
                .contains("there are more mistakes");
    }
}
