package io.muster.core.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.text.Durations;
import io.muster.core.text.Named;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to one mapping. A wrong value is noted as a mistake and read as absent, so reading goes on and the
 * caller throws once, at the end. Values are quoted in a mistake only where no secret can stand.
 */
public final class Fields {
    static final int MAX_TEXT = 8192;
    /** Programs may write 40.0, but 1.000 is a thousand to many people. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[-+]?[0-9]{1,9}(\\.00?)?");

    private static final Set<String> TRUE = Set.of("true", "yes", "on");
    private static final Set<String> FALSE = Set.of("false", "no", "off");

    private final int line;
    private final Mistakes mistakes;
    private final Map<String, Node.Entry> entries = new LinkedHashMap<>();
    private final Set<String> asked = new HashSet<>();

    private Fields(int line, Mistakes mistakes) {
        this.line = line;
        this.mistakes = mistakes;
    }

    /** Reads {@code node}, which is called {@code what} if it turns out not to be a mapping. */
    public static Fields of(Node node, String what, Mistakes mistakes) {
        if (!(node instanceof Node.Mapping mapping)) {
            mistakes.add(node.line(), what + " must be a mapping of keys to values");
            // That its keys are missing too is no news.
            return new Fields(node.line(), new Mistakes());
        }
        Fields fields = new Fields(node.line(), mistakes);
        for (Node.Entry entry : mapping.entries()) {
            Node.Entry earlier = fields.entries.putIfAbsent(Texts.trimmed(entry.key()), entry);
            if (earlier != null) {
                mistakes.add(
                        entry.line(), Texts.quoted(entry.key()) + " is given twice, first on line " + earlier.line());
            }
        }
        return fields;
    }

    /**
     * This mapping, with the keys of {@code defaults} that it lacks. The mappings under {@code merged} are joined in the same way.
     * A key that it gives as null stays absent.
     */
    public Fields over(Fields defaults, String merged) {
        Fields both = new Fields(line, mistakes);
        both.entries.putAll(defaults.entries);
        both.entries.putAll(entries);
        if (value(merged) instanceof Node.Mapping own && defaults.value(merged) instanceof Node.Mapping usual) {
            Set<String> given = own.entries().stream()
                    .map(entry -> Texts.trimmed(entry.key()))
                    .collect(toSet());
            Stream<Node.Entry> inherited =
                    usual.entries().stream().filter(entry -> !given.contains(Texts.trimmed(entry.key())));
            Node joined = new Node.Mapping(
                    own.line(), Stream.concat(inherited, own.entries().stream()).toList());
            both.entries.put(
                    merged, new Node.Entry(requireNonNull(entries.get(merged)).line(), merged, joined));
        }
        return both;
    }

    /** This mapping, as if it lacked the keys. */
    public Fields without(Collection<String> keys) {
        Fields rest = notingIn(mistakes);
        keys.forEach(rest.entries::remove);
        return rest;
    }

    /** This mapping, with its mistakes noted elsewhere. */
    public Fields notingIn(Mistakes other) {
        Fields same = new Fields(line, other);
        same.entries.putAll(entries);
        return same;
    }

    public int line() {
        return line;
    }

    public Set<String> keys() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    public boolean has(String key) {
        return value(key) != null;
    }

    public boolean isMapping(String key) {
        return value(key) instanceof Node.Mapping;
    }

    public boolean isEmptyList(String key) {
        return value(key) instanceof Node.Sequence list && list.items().isEmpty();
    }

    /** Notes a mistake on the line of {@code key}, or of the mapping if the key is absent. */
    public void refuse(String key, String message) {
        Node.Entry entry = entries.get(key);
        mistakes.add(entry == null ? line : entry.line(), message);
    }

    /** Notes a mistake unless the key has a value. One that was left blank is noted as that when it is read. */
    public void require(String key, String message) {
        if (!isBlank(key) && (!has(key) || isEmptyList(key))) {
            refuse(key, message);
        }
    }

    /** Notes every key that nobody has asked for. Keys that start with {@code x-} are free, to hold anchors. */
    public void refuseUnknownKeys() {
        for (String key : entries.keySet()) {
            if (!asked.contains(key) && !key.startsWith("x-") && !mistakes.isFull()) {
                refuse(key, "unknown key " + Texts.quoted(key) + Spelling.hintForKey(key, asked));
            }
        }
    }

    /** Text exactly as written, of any length. */
    public @Nullable String verbatim(String key) {
        Node value = filled(key);
        return value == null ? null : scalar(key, value);
    }

    /** Like {@link #verbatim}, for a text whose comments and line breaks matter. */
    public @Nullable String script(String key) {
        asked.add(key);
        Optional<String> pitfall = Optional.ofNullable(entries.get(key)).flatMap(Pitfalls::inScript);
        pitfall.ifPresent(finding -> refuse(key, "`" + key + "` " + finding));
        return pitfall.isPresent() ? null : verbatim(key);
    }

    /** One line of text, without the spaces around it. */
    public @Nullable String text(String key) {
        Node value = filled(key);
        return value == null ? null : word(key, value);
    }

    /** Like {@link #text}, but absence is a mistake, and gives the empty string. */
    public String requiredText(String key) {
        require(key, "`" + key + "` is required");
        return requireNonNullElse(text(key), "");
    }

    /** One value or a list of them, in order and without repeats. */
    public List<String> texts(String key, int most) {
        return items(key, most).stream()
                .flatMap(item -> Stream.ofNullable(word(key, item)))
                .distinct()
                .toList();
    }

    /** Like {@link #texts}, for names, which seldom hold what would make a list. */
    public List<String> names(String key, int most) {
        if (filled(key) == null) {
            return List.of();
        }
        for (Node item : items(key, most)) {
            if (item instanceof Node.Scalar name) {
                Pitfalls.inName(name).ifPresent(finding -> mistakes.add(name.line(), "`" + key + "` " + finding));
            }
        }
        return texts(key, most);
    }

    public @Nullable Integer integer(String key, int least, int most) {
        return parsed(
                key,
                "a whole number from " + least + " to " + most,
                text -> Optional.of(text)
                        .filter(WHOLE_NUMBER.asMatchPredicate())
                        .map(digits -> (int) Double.parseDouble(digits))
                        .filter(number -> number >= least && number <= most));
    }

    public @Nullable Boolean flag(String key) {
        return parsed(
                key,
                "true or false",
                text -> Optional.of(text.toLowerCase(Locale.ROOT))
                        .filter(word -> TRUE.contains(word) || FALSE.contains(word))
                        .map(TRUE::contains));
    }

    public boolean flag(String key, boolean otherwise) {
        return requireNonNullElse(flag(key), otherwise);
    }

    public @Nullable Duration duration(String key) {
        return parsed(
                key,
                "a duration above zero with its unit, such as 90s, 30m or 2h",
                text -> Durations.parse(text).filter(duration -> !duration.isZero()));
    }

    public <E extends Enum<E> & Named> @Nullable E choice(String key, Class<E> type) {
        return parsed(key, "one of " + Named.choices(type), text -> Named.parse(type, text));
    }

    /** The value as {@code parser} reads it; where that finds nothing, the mistake says what was {@code expected}. */
    public <T> @Nullable T parsed(String key, String expected, Function<String, Optional<T>> parser) {
        String text = text(key);
        if (text == null) {
            return null;
        }
        Optional<T> value = parser.apply(text);
        if (value.isEmpty()) {
            refuse(key, "`" + key + "` must be " + expected + ", not " + Texts.quoted(text));
        }
        return value.orElse(null);
    }

    /** A nested mapping, which has no keys if it is absent. */
    public Fields child(String key) {
        Node value = value(key);
        return value == null ? new Fields(line, mistakes) : of(value, Texts.quoted(key), mistakes);
    }

    public List<Fields> children(String key, int most) {
        return items(key, most).stream()
                .map(item -> of(item, "each entry of `" + key + "`", mistakes))
                .toList();
    }

    private List<Node> items(String key, int most) {
        Node value = value(key);
        if (!(value instanceof Node.Sequence sequence)) {
            return value == null ? List.of() : List.of(value);
        }
        if (sequence.items().size() > most) {
            refuse(key, "`" + key + "` takes at most " + most + " entries");
            return List.of();
        }
        return sequence.items();
    }

    private @Nullable Node value(String key) {
        asked.add(key);
        Node.Entry entry = entries.get(key);
        return entry == null || entry.value() instanceof Node.Absent ? null : entry.value();
    }

    /** A blank is what a template leaves of an unset variable, and YAML of a value that starts with #. */
    private @Nullable Node filled(String key) {
        if (isBlank(key)) {
            refuse(key, Texts.quoted(key) + " has no value; give it one, in quotes if it starts with #, or remove it");
        }
        return value(key);
    }

    private boolean isBlank(String key) {
        Node.Entry entry = entries.get(key);
        return entry != null && entry.value() instanceof Node.Absent none && none.blank();
    }

    private @Nullable String scalar(String key, Node value) {
        if (value instanceof Node.Scalar scalar) {
            Optional<String> pitfall = Pitfalls.inAnyValue(scalar);
            pitfall.ifPresent(finding -> mistakes.add(value.line(), Texts.quoted(key) + " " + finding));
            return pitfall.isPresent() ? null : scalar.text();
        }
        String found =
                value instanceof Node.Absent ? "nothing" : value instanceof Node.Sequence ? "a list" : "a mapping";
        mistakes.add(value.line(), Texts.quoted(key) + " needs a single value here, not " + found);
        return null;
    }

    private @Nullable String word(String key, Node value) {
        String text = scalar(key, value);
        if (text == null) {
            return null;
        }
        String word = Texts.trimmed(text).replace('\u00A0', ' ');
        if (word.isEmpty() || word.length() > MAX_TEXT || !Texts.isOneLine(word)) {
            mistakes.add(value.line(), Texts.quoted(key) + " must be one line of 1 to " + MAX_TEXT + " characters");
            return null;
        }
        return word;
    }
}
