package io.muster.clouds.fleets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.muster.core.files.Mistake;
import io.muster.core.files.Trees;
import io.muster.core.json.Json;
import io.muster.core.spec.FleetSchema;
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
                    .filter(file -> file.endsWith(".yaml") && read(file).contains("\nmachines:"))
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void bothAcceptEveryExample(String file) {
        assertThat(Fleets.machines(read(file))).isNotEmpty();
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
                        .forEach(key -> known.add(kind + key));
                EVERY_KEY.at(place).fieldNames().forEachRemaining(key -> used.add(kind + key));
                assertThat(SCHEMA.validate(fleet))
                        .as("an unknown key in %s", place)
                        .isNotEmpty();
            }
        }

        assertThat(SCHEMA.validate(EVERY_KEY)).isEmpty();
        assertThat(used).isEqualTo(known);
        assertThat(keysOf(PUBLISHED.at("/$defs/fleet"), "/")
                        .filter(key -> !key.startsWith("/defaults/"))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(known);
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
                .filter(key -> !schema.at("/properties/" + key.substring(place.length()))
                        .isBoolean());
    }

    @Test
    void bothJudgeEachValueInEachPlaceAlike() {
        List<String> disagreements = new ArrayList<>();
        Set<String> tried = new HashSet<>();
        for (JsonNode entry : EVERY_KEY.path("machines")) {
            JsonNode fleet =
                    Trees.with(EVERY_KEY, JsonPointer.compile("/machines"), Json.MAPPER.valueToTree(List.of(entry)));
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
        } else if (usual.isArray() && !place.toString().equals("/machines")) {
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
