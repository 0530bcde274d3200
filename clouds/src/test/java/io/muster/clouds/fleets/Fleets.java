package io.muster.clouds.fleets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.Samples;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Documents;
import io.muster.core.files.Mistake;
import io.muster.core.json.Json;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Fleets on the accounts that the examples use, and what the reader makes of them. */
final class Fleets {
    static final Path CHECKOUT =
            Path.of(System.getProperty("basedir", "")).toAbsolutePath().getParent();
    static final String EVERY_KEY = new String(Documents.resource(Fleets.class, "/every-key.yaml"), UTF_8);

    private static final RequestReader READER = new RequestReader(
            CloudKind.all().stream().collect(Collectors.toMap(cloud -> "sim-" + cloud.id(), cloud -> cloud)),
            Samples.VAULT);

    private Fleets() {}

    static Request.Apply read(byte[] file) {
        return READER.readFleets(Documents.parse(file));
    }

    static List<Request.WantedPool> pools(String text) {
        return read(text.getBytes(UTF_8)).pools();
    }

    /** A fleet of one pool, with these keys in YAML's flow style over three small members on OpenStack. */
    static String withPool(String keys) {
        return "pools: [{<<: {name: web, count: 3, account: sim-openstack, image: base, size: small}, "
                + keys.replace('\n', ' ') + "}]";
    }

    static Request.WantedPool pool(String keys) {
        return pools(withPool(keys)).get(0);
    }

    static List<Request.Wanted> machines(byte[] file) {
        return read(file).machines();
    }

    static List<Request.Wanted> machines(String text) {
        return machines(text.getBytes(UTF_8));
    }

    /** Empty if it is accepted. */
    static List<Mistake> mistakes(String text) {
        try {
            machines(text);
            return List.of();
        } catch (BadInputException e) {
            return e.mistakes();
        }
    }

    /** As another program would read it, with numbers and booleans. */
    static JsonNode tree(String yaml) {
        return Json.MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml));
    }

    /** Valid fleets, with values that YAML libraries are known to change. */
    static Arbitrary<JsonNode> valid() {
        return entries().list().ofMinSize(1).ofMaxSize(3).map(Fleets::named);
    }

    /** Valid fleets of one pool. Each entry of its overflow gives some keys, inherits some, and removes some with null. */
    static Arbitrary<JsonNode> validPools() {
        Arbitrary<Object> amounts = Arbitraries.of(1, 7, "3", "1%", "25 %", "100%");
        Arbitrary<ObjectNode> pools = withSomeOf(
                entries(),
                Map.of(
                        "spread", Arbitraries.of(true, false),
                        "protect", Arbitraries.of(true, false),
                        "rollout",
                                amounts.flatMap(some -> Arbitraries.of(
                                        Map.of("maxSurge", some),
                                        Map.of("maxSurge", 0, "maxUnavailable", some),
                                        Map.of("maxUnavailable", some, "brakeAfter", 1))),
                        "heal",
                                amounts.flatMap(some ->
                                        Arbitraries.of(true, false, Map.of("atMost", some), Map.of("after", "90s"))),
                        "maxAge", Arbitraries.of("30d", "1h30m"),
                        "overflowAfter", Arbitraries.of("1m", "1500ms")));
        Arbitrary<ObjectNode> overflow = Combinators.combine(
                        entries(),
                        Arbitraries.subsetOf("zone", "network", "labels", "userData", "publicIp", "giveUpAfter"),
                        Arbitraries.of(true, false))
                .as((entry, removed, dropsTeam) -> {
                    ObjectNode own = entry.deepCopy().without("count");
                    removed.stream().filter(key -> !own.has(key)).forEach(own::putNull);
                    if (dropsTeam && own.get("labels") instanceof ObjectNode labels) {
                        labels.putNull("team");
                    }
                    return own;
                });
        return Combinators.combine(pools, overflow.list().ofMaxSize(3)).as((pool, entries) -> {
            ObjectNode named = pool.deepCopy().put("name", "web");
            // No two entries may ask for the same.
            entries.forEach(entry -> named.withArray("overflow")
                    .add(entry.deepCopy().put("priority", named.path("overflow").size() + 1)));
            ObjectNode fleet = Json.MAPPER.createObjectNode().put("fleet", "shop");
            fleet.withArray("pools").add(named);
            return fleet;
        });
    }

    private static Arbitrary<ObjectNode> entries() {
        Arbitrary<String> words = Arbitraries.oneOf(
                Arbitraries.of("no", "01", "22.10", "1e3", "0x10", "1:30", "null", "two words", "zöne", "a#b", "[a]"),
                Arbitraries.strings().alpha().numeric().ofMinLength(1).ofMaxLength(12));
        Arbitrary<List<String>> lists =
                words.list().uniqueElements().ofMinSize(1).ofMaxSize(4);
        Map<String, Arbitrary<?>> keys = Map.of(
                "count", Arbitraries.integers().between(0, 5),
                "zone", lists,
                "network", lists,
                "securityGroups", lists,
                "sshKey", words,
                "diskGb", Arbitraries.integers().between(1, 65_536),
                "publicIp", Arbitraries.of(true, false),
                "giveUpAfter", Arbitraries.integers().between(1, 999).map(minutes -> minutes + "m"),
                "labels",
                        Arbitraries.maps(Arbitraries.of("team", "on", "1.0", "a b"), words)
                                .ofMaxSize(3),
                "userData",
                        Arbitraries.strings()
                                .withChars("ab #:'\"\\\t\r\nö")
                                .ofMaxLength(200)
                                .map("#!/bin/sh\n"::concat));
        Arbitrary<ObjectNode> entries = Combinators.combine(Arbitraries.of("sim-aws", "sim-openstack"), words, lists)
                .as((account, image, sizes) -> Json.MAPPER
                        .createObjectNode()
                        .put("account", account)
                        .put("image", image)
                        .set("size", Json.MAPPER.valueToTree(sizes)));
        return withSomeOf(entries, keys);
    }

    private static Arbitrary<ObjectNode> withSomeOf(Arbitrary<ObjectNode> plain, Map<String, Arbitrary<?>> keys) {
        Arbitrary<ObjectNode> entries = plain;
        for (var key : new TreeMap<>(keys).entrySet()) {
            entries = Combinators.combine(entries, key.getValue().optional(0.5))
                    .as((entry, value) -> value.isEmpty()
                            ? entry
                            : entry.deepCopy().set(key.getKey(), Json.MAPPER.valueToTree(value.get())));
        }
        return entries;
    }

    private static JsonNode named(List<ObjectNode> entries) {
        ObjectNode fleet = Json.MAPPER.createObjectNode().put("fleet", "shop");
        for (int i = 0; i < entries.size(); i++) {
            fleet.withArray("machines").add(entries.get(i).deepCopy().put("name", "m" + i));
        }
        return fleet;
    }
}
