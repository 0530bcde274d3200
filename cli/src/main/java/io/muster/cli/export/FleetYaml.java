package io.muster.cli.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.core.json.Json;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Writes fleets as YAML, a document for each, in which every text reads back as itself. */
final class FleetYaml {
    /** A word, a path, a duration or a UUID, which no reader of YAML takes for anything else. All other text is quoted. */
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z/][\\w./:-]*+(?<!:)"
                    + "|(\\d{1,9}(d|h|ms|m|s)){1,5}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** What the emitter may leave as it is, though it cannot be seen, and the printer would make a space of it. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\n]]");

    private static final int LONGEST_COMMENT = 500;

    private final List<Event> events = new ArrayList<>();

    private FleetYaml() {}

    /** The maps have the entries of each fleet. The comments come first, a line each. */
    static void print(
            Printer out,
            List<String> comments,
            Map<String, List<ObjectNode>> machines,
            Map<String, List<ObjectNode>> pools) {
        FleetYaml yaml = new FleetYaml();
        yaml.events.add(new StreamStartEvent());
        Stream.concat(machines.keySet().stream(), pools.keySet().stream())
                .distinct()
                .sorted()
                .forEachOrdered(fleet -> yaml.addFleet(fleet, machines.get(fleet), pools.get(fleet)));
        yaml.events.add(new StreamEndEvent());
        String readable = yaml.emit(true);
        // YAML forbids some characters that Unicode has not assigned, even in a comment.
        comments.forEach(comment ->
                out.verbatim("# " + Texts.line(comment, LONGEST_COMMENT).replaceAll("\\p{Cn}", "?")));
        out.verbatim(INVISIBLE.matcher(readable).find() ? yaml.emit(false) : readable);
    }

    private String emit(boolean beyondAscii) {
        DumpSettings settings = DumpSettings.builder()
                .setUseUnicodeEncoding(beyondAscii)
                .setSplitLines(false)
                .setWidth(Integer.MAX_VALUE)
                .setIndicatorIndent(2)
                .setIndentWithIndicator(true)
                .build();
        return new Present(settings).emitToString(events.iterator());
    }

    private void addFleet(String name, @Nullable List<ObjectNode> machines, @Nullable List<ObjectNode> pools) {
        ObjectNode document = Json.MAPPER.createObjectNode().put("fleet", name);
        if (machines != null) {
            document.putArray("machines").addAll(machines);
        }
        if (pools != null) {
            document.putArray("pools").addAll(pools);
        }
        events.add(new DocumentStartEvent(false, Optional.empty(), Map.of()));
        add(document);
        events.add(new DocumentEndEvent(false));
    }

    private void add(JsonNode value) {
        if (value.isObject()) {
            events.add(new MappingStartEvent(Optional.empty(), Optional.empty(), true, FlowStyle.BLOCK));
            value.forEachEntry((key, inner) -> {
                addText(key);
                add(inner);
            });
            events.add(new MappingEndEvent());
        } else if (value.isArray()) {
            FlowStyle style = value.valueStream().allMatch(JsonNode::isValueNode) ? FlowStyle.FLOW : FlowStyle.BLOCK;
            events.add(new SequenceStartEvent(Optional.empty(), Optional.empty(), true, style));
            value.forEach(this::add);
            events.add(new SequenceEndEvent());
        } else if (value.isTextual()) {
            addText(value.asText());
        } else {
            addScalar(value.isNumber() ? Phrases.number(value) : value.asText(), ScalarStyle.PLAIN);
        }
    }

    private void addText(String text) {
        addScalar(text, PLAIN.matcher(text).matches() ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
    }

    private void addScalar(String text, ScalarStyle style) {
        events.add(new ScalarEvent(Optional.empty(), Optional.empty(), new ImplicitTuple(true, true), text, style));
    }
}
