package io.muster.clouds.fleets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.muster.core.files.Mistake;
import io.muster.core.files.Trees;
import io.muster.core.json.Json;
import io.muster.core.spec.FleetSchema;
import io.muster.core.spec.PoolNames;
import io.muster.core.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The published schema says what the reader does, as far as one value tells. */
class FleetSchemaTest {
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final JsonNode PUBLISHED = FleetSchema.get();
    private static final Schema SCHEMA = REGISTRY.getSchema(PUBLISHED);
    private static final JsonNode EVERY_KEY = Fleets.tree(Fleets.EVERY_KEY);

    /** The reader's words for what is wrong with a value whatever the cloud and the other keys. */
    private static final Pattern WRONG_FORM = Pattern.compile(
            "must be|must list|unknown key|needs a single value|takes at most \\d+ entries|is required$");

    private static String read(String file) {
        try {
            return Files.readString(Fleets.CHECKOUT.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void itIsAValidSchema() {
        assertThat(REGISTRY.getSchema(
                                SchemaLocation.of(PUBLISHED.path("$schema").asText()))
                        .validate(PUBLISHED))
                .isEmpty();
    }

    static Stream<String> examples() throws IOException {
        try (Stream<Path> files = Files.list(Fleets.CHECKOUT.resolve("examples"))) {
            return files
                    .map(file -> "examples/" + file.getFileName())
                    .filter(file -> file.endsWith(".yaml") && read(file).matches("(?s).*\n(machines|pools):.*"))
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void bothAcceptEveryExample(String file) {
        assertThat(Fleets.mistakes(read(file))).isEmpty();
        assertThat(SCHEMA.validate(Fleets.tree(read(file)))).isEmpty();
    }

    @Property(tries = 300)
    void bothAcceptAGeneratedFleetAndEachOfItsEntriesAlone(@ForAll("fleets") JsonNode fleet) {
        assertThat(Stream.concat(Stream.of(fleet), fleet.path("machines").valueStream()))
                .allSatisfy(request -> {
                    assertThat(Fleets.mistakes(request.toString())).isEmpty();
                    assertThat(SCHEMA.validate(request)).isEmpty();
                });
    }

    @Provide
    Arbitrary<JsonNode> fleets() {
        return Fleets.valid();
    }

    @Property(tries = 100)
    void bothAcceptAGeneratedPool(@ForAll("pools") JsonNode fleet) {
        assertThat(Fleets.mistakes(fleet.toString())).isEmpty();
        assertThat(SCHEMA.validate(fleet)).isEmpty();
    }

    @Provide
    Arbitrary<JsonNode> pools() {
        return Fleets.validPools();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | pools: [POOL], machines: []
            true  | pools: [], machines: [{name: db, account: sim-maas}]
            false | pools: [], machines: []
            false | pools: null
            true  | pools: [{name: web}], defaults: {account: sim-maas, count: 2}
            false | pools: [{name: web}], defaults: {count: 2}
            true  | pools: [POOL], defaults: {rollout: {maxSurge: 2}, heal: false}
            false | pools: [POOL], defaults: {rollout: {surge: 2}}
            true  | pools: [{<<: POOL, ttl: null}], defaults: {ttl: 8h}
            false | pools: [{<<: POOL, ttl: 8h}]
            false | pools: [{<<: POOL, overflow: [{adopt: abc123}]}]
            false | pools: [{<<: POOL, overflow: [{zone: a, protect: false}]}]
            false | pools: [{<<: POOL, overflow: [{zone: a, count: null}]}]
            true  | pools: [{name: LONGEST, account: sim-maas}]
            false | pools: [{name: LONGESTa, account: sim-maas}]
            """)
    void bothKnowWhereAPoolAndItsKeysMayStand(boolean accepted, String keys) {
        String fleet = "{"
                + keys.replace("<<: POOL", "name: web, account: sim-maas")
                        .replace("POOL", "{name: web, account: sim-maas}")
                        .replace("LONGEST", "a".repeat(PoolNames.MAX_LENGTH))
                + "}";

        assertThat(Fleets.mistakes(fleet).isEmpty()).as("the reader").isEqualTo(accepted);
        assertThat(SCHEMA.validate(Fleets.tree(fleet)).isEmpty())
                .as("the schema")
                .isEqualTo(accepted);
    }

    /** The schema takes the sample, so it has each key in its place; that it has no others is the last check. */
    @Test
    void bothKnowTheSameKeys() {
        Set<String> known = new TreeSet<>();
        Set<String> used = new TreeSet<>();
        for (JsonPointer place : Stream.concat(Stream.of(JsonPointer.empty()), Trees.places(EVERY_KEY).stream())
                .toList()) {
            if (EVERY_KEY.at(place).isObject() && !place.toString().matches(".*/labels|/defaults")) {
                String kind = place.toString().replaceAll("/\\d+", "") + "/";
                JsonNode fleet = Trees.with(EVERY_KEY, place.appendProperty("nonesuch"), TextNode.valueOf("a"));
                String hint = Fleets.mistakes(fleet.toString()).get(0).message();
                Stream.of(hint.replaceFirst(".*; known are ", "").split(", ", -1))
                        .forEach(key -> known.add(asOfMachine(kind + key)));
                EVERY_KEY.at(place).fieldNames().forEachRemaining(key -> used.add(asOfMachine(kind + key)));
                assertThat(SCHEMA.validate(fleet))
                        .as("an unknown key in %s", place)
                        .isNotEmpty();
            }
        }

        assertThat(SCHEMA.validate(EVERY_KEY)).isEmpty();
        assertThat(used).isEqualTo(known);
        assertThat(keysOf(PUBLISHED.at("/$defs/fleet"), "/")
                        .filter(key -> !key.startsWith("/defaults/"))
                        .map(FleetSchemaTest::asOfMachine)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(known);
    }

    /** A mapping that a pool shares with a machine, such as {@code ready}, need have its keys in the sample only once. */
    private static String asOfMachine(String key) {
        return key.replaceFirst("^/pools(/overflow)?/(?!overflow/|rollout/|heal/)(?=\\w+/)", "/machines/");
    }

    private static Stream<String> keysOf(JsonNode schema, String place) {
        Stream<String> own = schema.path("properties")
                .propertyStream()
                .flatMap(key -> Stream.concat(
                        Stream.of(place + key.getKey()), keysOf(key.getValue(), place + key.getKey() + "/")));
        Stream<JsonNode> others = Stream.of(
                schema.has("$ref") ? PUBLISHED.at(schema.get("$ref").asText().substring(1)) : schema.path("else"),
                schema.path("then"));
        return Stream.concat(own, others.filter(JsonNode::isObject).flatMap(other -> keysOf(other, place)))
                .filter(key -> !takesNoValue(schema.at("/properties/" + key.substring(place.length()))));
    }

    private static boolean takesNoValue(JsonNode schema) {
        return schema.isBoolean() || schema.path("type").asText().equals("null");
    }

    @ParameterizedTest
    @CsvSource({"machines, pools", "pools, machines"})
    void bothJudgeEachValueInEachPlaceAlike(String list, String other) {
        List<String> disagreements = new ArrayList<>();
        Set<String> tried = new HashSet<>();
        for (JsonNode entry : EVERY_KEY.path(list)) {
            ObjectNode fleet = EVERY_KEY.<ObjectNode>deepCopy().without(other);
            fleet.putArray(list).add(entry);
            for (JsonPointer place : Trees.places(fleet)) {
                if (!tried.add(place.toString().replaceAll("/\\d+", "/0"))) {
                    continue;
                }
                for (JsonNode value : valuesFor(place, fleet.at(place))) {
                    JsonNode changed = Trees.with(fleet, place, value);
                    List<Mistake> mistakes = Fleets.mistakes(changed.toString());
                    boolean valid = SCHEMA.validate(changed).isEmpty();
                    if (valid
                            ? WRONG_FORM
                                    .matcher(mistakes.toString().replaceFirst("]$", ""))
                                    .find()
                            : mistakes.isEmpty()) {
                        disagreements.add(place + " = " + Texts.line(value.toString(), 40) + " " + mistakes);
                    }
                }
            }
        }

        assertThat(disagreements).isEmpty();
    }

    /** A value of each type, and for numbers, lists and choices, each side of every bound that the schema has anywhere. */
    private static List<JsonNode> valuesFor(JsonPointer place, JsonNode usual) {
        List<JsonNode> values = new ArrayList<>(List.of(MissingNode.getInstance()));
        Json.read(
                        "[null, true, \"\", \"word\", \"Two Words\", [], [\"a\"], [null], [[]], {}, {\"a\": 1}]",
                        JsonNode.class)
                .forEach(values::add);
        if (usual.isNumber()) {
            values.add(TextNode.valueOf(usual.asText()));
            values.add(Json.MAPPER.valueToTree(usual.asInt() + 0.5));
            bounds("minimum")
                    .forEach(least -> values.addAll(List.of(IntNode.valueOf(least - 1), IntNode.valueOf(least))));
            bounds("maximum").forEach(most -> values.addAll(List.of(IntNode.valueOf(most), IntNode.valueOf(most + 1))));
        } else if (usual.isArray() && !place.toString().matches("/machines|/pools")) {
            values.add(usual.get(0));
            bounds("maxItems")
                    .filter(most -> most < 100)
                    .flatMap(most -> Stream.of(most, most + 1))
                    .forEach(size -> values.add(Json.MAPPER.valueToTree(Collections.nCopies(size, usual.get(0)))));
        } else {
            PUBLISHED.findValues("enum").stream()
                    .filter(choices -> choices.valueStream().anyMatch(usual::equals))
                    .forEach(choices -> choices.forEach(values::add));
        }
        return values;
    }

    private static Stream<Integer> bounds(String keyword) {
        return PUBLISHED.findValues(keyword).stream().map(JsonNode::asInt).distinct();
    }
}
