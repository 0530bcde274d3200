package io.muster.core.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds nodes from the parser's events, since the library's own composer bounds neither depth nor expansion. */
final class YamlNodes {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final String MERGE_KEY = "<<";

    private record Anchored(Node node, int size) {}

    private final NodeBudget budget = new NodeBudget();
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Iterator<Event> events;

    private YamlNodes(String text) {
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Documents.MAX_BYTES)
                // With a small buffer the scanner takes quadratic time over one long value.
                .setBufferSize(Math.max(1024, text.length() + 1))
                .build();
        events = new Parse(settings).parseString(text).iterator();
    }

    static List<Node> parse(String text) {
        try {
            return new YamlNodes(text).documents();
        } catch (MarkedYamlEngineException e) {
            // The exception's own message quotes the line, which may hold a password.
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : " " + e.getContext();
            throw new BadInputException(
                    line(e.getProblemMark()),
                    "not valid YAML or JSON: " + Texts.line(e.getProblem() + context, 200)
                            + hint(text, line(e.getProblemMark())));
        } catch (ReaderException e) {
            int position = (int)
                    text.codePoints().takeWhile(c -> c != e.getCodePoint()).count();
            throw new BadInputException(
                    Documents.lineAt(text, position), "character U+%04X is not allowed".formatted(e.getCodePoint()));
        } catch (YamlEngineException | NumberFormatException e) {
            throw new BadInputException(1, "not valid YAML or JSON");
        }
    }

    /** The parser often notices a mistake a line late, and cannot say that a character is not what it looks like. */
    private static String hint(String text, int line) {
        List<String> near = text.lines().limit(line).skip(Math.max(0, line - 2)).toList();
        if (near.stream().anyMatch(each -> each.contains("\u00A0"))) {
            return "; this line or the one before has a no-break space in place of a space";
        }
        return near.stream().anyMatch(each -> each.stripLeading().startsWith("//"))
                ? "; a comment starts with #, not //"
                : "";
    }

    private List<Node> documents() {
        List<Node> documents = new ArrayList<>();
        while (events.hasNext()) {
            if (events.next().getEventId() == Event.ID.DocumentStart) {
                documents.add(read(events.next(), 0));
            }
        }
        return documents;
    }

    private Node read(Event event, int depth) {
        int line = line(event.getStartMark());
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw new BadInputException(line, "an alias names no earlier anchor; quote a value that starts with *");
            }
            budget.spend(line, depth, anchored.size());
            return anchored.node();
        }
        int before = budget.spent();
        budget.spend(line, depth, 1);
        Node node = event instanceof ScalarEvent scalar
                ? scalar(line, scalar)
                : event.getEventId() == Event.ID.SequenceStart ? sequence(line, depth) : mapping(line, depth);
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor -> anchors.put(anchor.getValue(), new Anchored(node, budget.spent() - before)));
        return node;
    }

    private static Node scalar(int line, ScalarEvent scalar) {
        return scalar.isPlain() && NULLS.contains(scalar.getValue())
                ? new Node.Absent(line)
                : new Node.Scalar(line, scalar.getValue());
    }

    private Node sequence(int line, int depth) {
        List<Node> items = new ArrayList<>();
        for (Event next = events.next(); next.getEventId() != Event.ID.SequenceEnd; next = events.next()) {
            items.add(read(next, depth + 1));
        }
        return new Node.Sequence(line, items);
    }

    private Node mapping(int line, int depth) {
        List<Node.Entry> entries = new ArrayList<>();
        List<Node.Entry> merged = new ArrayList<>();
        for (Event next = events.next(); next.getEventId() != Event.ID.MappingEnd; next = events.next()) {
            if (!(read(next, depth + 1) instanceof Node.Scalar key)) {
                throw new BadInputException(line(next.getStartMark()), "a key must be text");
            }
            Node value = read(events.next(), depth + 1);
            if (key.text().equals(MERGE_KEY)) {
                merged.addAll(entriesToMerge(key.line(), value));
            } else {
                entries.add(new Node.Entry(key.line(), key.text(), value));
            }
        }
        Set<String> keys = entries.stream().map(Node.Entry::key).collect(Collectors.toCollection(HashSet::new));
        merged.stream().filter(entry -> keys.add(entry.key())).forEachOrdered(entries::add);
        return new Node.Mapping(line, entries);
    }

    private static List<Node.Entry> entriesToMerge(int line, Node value) {
        List<Node.Entry> entries = new ArrayList<>();
        for (Node source : value instanceof Node.Sequence several ? several.items() : List.of(value)) {
            if (!(source instanceof Node.Mapping mapping)) {
                throw new BadInputException(line, "`<<` merges a mapping, or a list of mappings");
            }
            entries.addAll(mapping.entries());
        }
        return entries;
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }
}
