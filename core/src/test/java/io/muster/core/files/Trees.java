package io.muster.core.files;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.muster.core.json.Json;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** JSON trees, and the ways in which they come to be files. */
public final class Trees {
    public enum Syntax {
        JSON_LINE,
        JSON_WITH_TABS,
        YAML_BLOCK,
        YAML_FLOW,
        YAML_QUOTED
    }

    /** One way to save a tree. */
    public record Form(Syntax syntax, Charset charset, boolean marked, String lineEnd) {
        public byte[] write(JsonNode tree) {
            String text = switch (syntax) {
                case JSON_LINE -> tree.toString();
                case JSON_WITH_TABS -> tree.toPrettyString().replaceAll("(?md)^ +", "\t");
                case YAML_BLOCK -> yaml(tree, FlowStyle.BLOCK, ScalarStyle.PLAIN);
                case YAML_FLOW -> yaml(tree, FlowStyle.FLOW, ScalarStyle.PLAIN);
                case YAML_QUOTED -> yaml(tree, FlowStyle.BLOCK, ScalarStyle.DOUBLE_QUOTED);
            };
            return ((marked ? "\uFEFF" : "") + " \n" + text)
                    .replace("\n", lineEnd)
                    .getBytes(charset);
        }
    }

    private static final List<String> PIECES = List.of(
            "\n",
            "\r",
            "\t",
            " ",
            "  ",
            ": ",
            "- ",
            ",",
            "#",
            "&a ",
            "*a",
            "<<: ",
            "!",
            "|",
            ">",
            "?",
            "%",
            "'",
            "\"",
            "\\",
            "\\u",
            "\\U",
            "{",
            "}",
            "[",
            "]",
            "\n---\n",
            "\0",
            "\u00A0",
            "\uFEFF",
            "😀",
            "null",
            "99999999999");

    private Trees() {}

    public static Arbitrary<Form> forms() {
        return Combinators.combine(
                        Arbitraries.of(Syntax.class),
                        Arbitraries.of(
                                UTF_8, UTF_16LE, UTF_16BE, Charset.forName("UTF-32BE"), Charset.forName("UTF-32LE")),
                        Arbitraries.of(false, true),
                        Arbitraries.of("\n", "\r\n", "\r"))
                .as(Form::new);
    }

    /** The text after a few slips, each of which puts something that means much to a parser in place of a short stretch. */
    public static Arbitrary<String> damaged(String text) {
        Arbitrary<UnaryOperator<String>> slips = Combinators.combine(
                        Arbitraries.integers().between(0, text.length()).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.integers().between(0, 8),
                        Arbitraries.of(PIECES).injectNull(0.2))
                .as((at, length, piece) -> before -> new StringBuilder(before)
                        .replace(Math.min(at, before.length()), at + length, piece == null ? "" : piece)
                        .toString());
        return slips.list().ofMinSize(1).ofMaxSize(3).reduce(text, (before, slip) -> slip.apply(before));
    }

    /** With every scalar as text. */
    public static JsonNode of(Node node) {
        if (node instanceof Node.Mapping mapping) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            mapping.entries().forEach(entry -> object.set(entry.key(), of(entry.value())));
            return object;
        }
        if (node instanceof Node.Sequence sequence) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(sequence.items().stream().map(Trees::of).toList());
        }
        return node instanceof Node.Scalar scalar ? TextNode.valueOf(scalar.text()) : NullNode.instance;
    }

    /** Where each value below the root stands. */
    public static List<JsonPointer> places(JsonNode tree) {
        List<JsonPointer> children = new ArrayList<>();
        tree.fieldNames()
                .forEachRemaining(key -> children.add(JsonPointer.empty().appendProperty(key)));
        for (int i = 0; tree.isArray() && i < tree.size(); i++) {
            children.add(JsonPointer.empty().appendIndex(i));
        }
        return children.stream()
                .flatMap(child -> Stream.concat(
                        Stream.of(child), places(tree.at(child)).stream().map(child::append)))
                .toList();
    }

    /** A copy with {@code value} in that place, or without the place if the value is the missing node. */
    public static JsonNode with(JsonNode tree, JsonPointer place, JsonNode value) {
        JsonNode copy = tree.deepCopy();
        if (copy.at(place.head()) instanceof ArrayNode array) {
            int index = place.last().getMatchingIndex();
            array.remove(index);
            if (!value.isMissingNode()) {
                array.insert(index, value);
            }
        } else if (value.isMissingNode()) {
            ((ObjectNode) copy.at(place.head())).remove(place.last().getMatchingProperty());
        } else {
            ((ObjectNode) copy.at(place.head())).set(place.last().getMatchingProperty(), value);
        }
        return copy;
    }

    private static String yaml(JsonNode tree, FlowStyle flow, ScalarStyle scalars) {
        DumpSettings settings = DumpSettings.builder()
                .setSchema(new CoreSchema())
                .setDefaultFlowStyle(flow)
                .setDefaultScalarStyle(scalars)
                .build();
        return new Dump(settings).dumpToString(Json.MAPPER.convertValue(tree, Object.class));
    }
}
