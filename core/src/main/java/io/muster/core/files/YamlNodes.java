package io.muster.core.files;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds nodes from the parser's events, since the library's own composer bounds neither depth nor expansion. */
final class YamlNodes {
    /** The scanner's time is quadratic in the length of a line, over that of its buffer. */
    private static final int MAX_LINE = 1024 * 1024;

    private static final int BUFFER = 64 * 1024;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final String MERGE_KEY = "<<";
    private static final String TEXT_TAG = "tag:yaml.org,2002:str";
    private static final String NULL_TAG = "tag:yaml.org,2002:null";
    private static final Pattern HARMLESS_TAG =
            Pattern.compile("tag:yaml\\.org,2002:(str|int|float|bool|null|map|seq|merge)");

    private static final Pattern SWALLOWED_HEADER = Pattern.compile(": +[|>][-+0-9]{0,2} +#(!|cloud-config)");

    private record Anchored(Node node, NodeBudget.Cost cost) {}

    private final NodeBudget budget = new NodeBudget();
    private final Mistakes mistakes = new Mistakes();
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Set<Integer> swallowedHeaders = new HashSet<>();
    private final Iterator<Event> events;
    private int openBrackets;

    private YamlNodes(String text) {
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            if (line.length() > MAX_LINE) {
                throw new BadInputException(number, "a line of YAML has at most 1 MiB; JSON has no such limit");
            }
            if (line.contains("#") && SWALLOWED_HEADER.matcher(line).find()) {
                swallowedHeaders.add(number);
            }
        }
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Documents.MAX_BYTES)
                .setBufferSize(BUFFER)
                .build();
        events = new Parse(settings).parseReader(new StringReader(text)).iterator();
    }

    static List<Node> parse(String text) {
        try {
            return new YamlNodes(text).documents();
        } catch (MarkedYamlEngineException e) {
            throw new BadInputException(List.of(SyntaxErrors.inYaml(e, text)));
        } catch (ReaderException e) {
            throw new BadInputException(
                    Encodings.lastLine(text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())))),
                    "the invisible character U+%04X is not allowed".formatted(e.getCodePoint()));
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new BadInputException(1, "not valid YAML or JSON");
        }
    }

    private List<Node> documents() {
        List<Node> documents = new ArrayList<>();
        while (events.hasNext()) {
            if (events.next().getEventId() == Event.ID.DocumentStart) {
                documents.add(read(events.next(), 0));
            }
        }
        mistakes.throwIfAny();
        return documents;
    }

    private Node read(Event event, int depth) {
        int line = line(event);
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw new BadInputException(line, "an alias names no earlier anchor; quote a value that starts with *");
            }
            budget.spend(line, anchored.cost().values(), anchored.cost().characters());
            return anchored.node();
        }
        NodeBudget.Cost before = budget.spent();
        Node node =
                event instanceof ScalarEvent scalar ? scalar(scalar) : collection((CollectionStartEvent) event, depth);
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor -> anchors.put(
                        anchor.getValue(), new Anchored(node, budget.spent().less(before))));
        return node;
    }

    private Node scalar(ScalarEvent scalar) {
        int line = line(scalar);
        String text = scalar.getValue();
        budget.spend(line, 1, text.length());
        checkTag(line, scalar.getTag());
        if (scalar.getTag().equals(Optional.of(TEXT_TAG)) && scalar.isPlain() && NULLS.contains(text)) {
            return new Node.Scalar(line, text, Node.Style.EXACT);
        }
        // A library that is told to quote every value writes null as !!null "null".
        if ((scalar.isPlain() || scalar.getTag().equals(Optional.of(NULL_TAG))) && NULLS.contains(text)) {
            if (text.isEmpty() && scalar.getAnchor().isPresent()) {
                mistakes.add(line, "an anchor names no value; quote a value that starts with &");
            }
            return new Node.Absent(line, text.isEmpty());
        }
        if ((scalar.isLiteral() || scalar.isFolded()) && swallowedHeaders.contains(line)) {
            mistakes.add(line, "what follows | on its line is a comment; start the text on the next line");
        }
        boolean oneLine = SyntaxErrors.line(scalar.getEndMark()) == line;
        Node.Style style = switch (scalar.getScalarStyle()) {
            // Between brackets it is commas that separate, and programs break lines anywhere.
            case PLAIN -> oneLine || openBrackets > 0 ? Node.Style.BARE : Node.Style.WRAPPED;
            case LITERAL -> Node.Style.EXACT;
            default -> oneLine ? Node.Style.EXACT : Node.Style.FOLDED;
        };
        return new Node.Scalar(line, text, style);
    }

    private Node collection(CollectionStartEvent start, int depth) {
        int line = line(start);
        budget.open(line, depth);
        checkTag(line, start.getTag());
        int brackets = start.isFlow() ? 1 : 0;
        openBrackets += brackets;
        Node node = start.getEventId() == Event.ID.MappingStart ? mapping(start, depth) : sequence(line, depth);
        openBrackets -= brackets;
        return node;
    }

    private Node sequence(int line, int depth) {
        List<Node> items = new ArrayList<>();
        for (Event next = events.next(); next.getEventId() != Event.ID.SequenceEnd; next = events.next()) {
            items.add(read(next, depth + 1));
        }
        return new Node.Sequence(line, List.copyOf(items));
    }

    /** Were it ignored, {@code !include boot.sh} would be that name, and {@code !!binary} would stay encoded. */
    private void checkTag(int line, Optional<String> tag) {
        if (tag.filter(HARMLESS_TAG.asMatchPredicate().negate()).isPresent()) {
            mistakes.add(
                    line, "YAML tags such as !include and !!binary are not read; quote a value that starts with !");
        }
    }

    private Node mapping(CollectionStartEvent start, int depth) {
        List<Node.Entry> entries = new ArrayList<>();
        List<Node.Entry> merges = new ArrayList<>();
        for (Event next = events.next(); next.getEventId() != Event.ID.MappingEnd; next = events.next()) {
            Node.Scalar key = key(next, depth);
            Node value = read(events.next(), depth + 1);
            // What looks like a key here may be the rest of a password, so it must not be quoted as unknown.
            if (start.isFlow() && value instanceof Node.Absent none && none.blank()) {
                mistakes.add(
                        key.line(),
                        "each entry between { and } is `key: value`; put a space after the colon, quote a value that holds a comma, and write a list between [ and ]");
            }
            boolean isMerge = key.style() == Node.Style.BARE && key.text().equals(MERGE_KEY);
            (isMerge ? merges : entries).add(new Node.Entry(key.line(), key.text(), value));
        }
        if (merges.size() > 1) {
            mistakes.add(
                    merges.get(1).line(), "`<<` is given twice; merge several mappings as `<<: [*first, *second]`");
        }
        merges.stream().findFirst().ifPresent(merge -> merge(merge, entries));
        return new Node.Mapping(line(start), List.copyOf(entries));
    }

    private Node.Scalar key(Event event, int depth) {
        if (!(read(event, depth + 1) instanceof Node.Scalar key)) {
            throw new BadInputException(
                    line(event), "a key must be text; quote it, or fill in the template that stands here");
        }
        // Only values count, as in JSON.
        budget.spend(key.line(), -1, 0);
        if (key.style() == Node.Style.BARE && key.text().startsWith("\u00A0")) {
            mistakes.add(key.line(), "this line is indented with a no-break space in place of a space");
        }
        return key;
    }

    /** Earlier keys win. One that a single source repeats stays repeated, and is refused when it is read. */
    private void merge(Node.Entry merge, List<Node.Entry> entries) {
        Set<String> taken = entries.stream().map(Node.Entry::key).collect(Collectors.toCollection(HashSet::new));
        for (Node source : merge.value() instanceof Node.Sequence several ? several.items() : List.of(merge.value())) {
            if (source instanceof Node.Mapping mapping) {
                mapping.entries().stream()
                        .filter(entry -> !taken.contains(entry.key()))
                        .forEachOrdered(entries::add);
                mapping.entries().forEach(entry -> taken.add(entry.key()));
            } else {
                mistakes.add(merge.line(), "`<<` merges a mapping, or a list of mappings");
            }
        }
    }

    private static int line(Event event) {
        return SyntaxErrors.line(event.getStartMark());
    }
}
