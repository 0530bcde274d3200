package io.muster.core.files;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.json.Json;
import io.muster.core.text.Named;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one declaration of a key in a fleet: how its value is read, and what the JSON Schema says of it. */
public final class Key<T> {
    /** Values are taken as they are written, so 22.10 and no are text too. */
    private static final String ANY_TEXT = "\"type\": [\"string\", \"number\", \"boolean\", \"null\"]";

    private static final String ONE_LINE = ANY_TEXT + ", \"minLength\": 1, \"maxLength\": " + Fields.MAX_TEXT;
    private static final String NOT_NULL = "\"not\": {\"type\": \"null\"}";

    private interface Reader<T> {
        @Nullable
        T read(Fields fields);
    }

    private final String name;
    private final ObjectNode schema;
    private final Reader<T> reader;
    private @Nullable T otherwise;
    private @Nullable String ifMissing;
    private @Nullable Keys asMapping;

    private Key(String name, String description, String keywords, Reader<T> reader) {
        this.name = name;
        this.reader = reader;
        schema = Json.MAPPER.createObjectNode().put("description", description);
        alsoInSchema(keywords);
    }

    public static Key<String> text(String name, String description) {
        return new Key<>(name, description, ONE_LINE, fields -> fields.text(name));
    }

    /** If it is missing, that is a mistake, and it reads as the empty string. */
    public static Key<String> requiredText(String name, String description) {
        return new Key<String>(name, description, ONE_LINE, fields -> fields.requiredText(name))
                .required("`" + name + "` is required");
    }

    /** Text exactly as written, such as a password. */
    public static Key<String> verbatim(String name, String description) {
        return new Key<>(name, description, ANY_TEXT, fields -> fields.verbatim(name));
    }

    public static Key<String> script(String name, String description) {
        return new Key<>(name, description, ANY_TEXT, fields -> fields.script(name));
    }

    /** One name or a list of them. */
    public static Key<List<String>> names(String name, int most, String description) {
        return new Key<>(name, description, oneOrMany("{" + ONE_LINE + "}", most), fields -> fields.names(name, most));
    }

    public static Key<Integer> integer(String name, int least, int most, String description) {
        String keywords = """
                "type": ["integer", "string", "null"], "pattern": "^%s[0-9]{1,9}$", "minimum": %s, "maximum": %s""".formatted(least < 0 ? "-?" : "", least, most);
        return new Key<>(name, description, keywords, fields -> fields.integer(name, least, most));
    }

    public static Key<Boolean> flag(String name, String description) {
        return new Key<>(
                name,
                description,
                anyOf(Stream.of(true, false, "true", "false", "yes", "no", "on", "off")),
                fields -> fields.flag(name));
    }

    public static Key<Duration> duration(String name, String description) {
        return new Key<Duration>(name, description, "\"type\": [\"string\", \"null\"]", fields -> fields.duration(name))
                .withPattern("(?=.*[1-9])([0-9]+ ?d ?)?([0-9]+ ?h ?)?([0-9]+ ?m ?)?([0-9]+ ?s ?)?([0-9]+ ?ms)?");
    }

    public static <E extends Enum<E> & Named> Key<E> choice(String name, Class<E> type, String description) {
        return new Key<>(
                name, description, anyOf(Stream.of(type.getEnumConstants())), fields -> fields.choice(name, type));
    }

    /** One of {@code values}, which {@code parser} reads. A mistake says what was {@code expected}. */
    public static <T> Key<T> choice(
            String name, List<?> values, String expected, Function<String, Optional<T>> parser, String description) {
        return new Key<>(name, description, anyOf(values.stream()), fields -> fields.parsed(name, expected, parser));
    }

    /** Text of the given form, which must mean the same to Java and to JavaScript. */
    public static Key<String> matching(String name, String form, String expected, String description) {
        Predicate<String> matches = Pattern.compile(form).asMatchPredicate();
        return parsed(name, form, expected, text -> Optional.of(text).filter(matches), description);
    }

    /** The schema has only the {@code form}, and {@code parser} decides. */
    public static <T> Key<T> parsed(
            String name, String form, String expected, Function<String, Optional<T>> parser, String description) {
        return new Key<T>(
                        name,
                        description,
                        "\"type\": [\"string\", \"null\"]",
                        fields -> fields.parsed(name, expected, parser))
                .withPattern(form);
    }

    /** A nested mapping, which has no keys if it is absent. */
    public static Key<Fields> mapping(String name, Keys keys, String description) {
        Key<Fields> key = new Key<>(name, description, "", fields -> fields.child(name));
        key.schema.setAll(keys.schema());
        return key;
    }

    /** A mapping whose keys are the user's own, each with a text. */
    public static Key<Fields> texts(String name, int most, int longest, String description) {
        String keywords = """
                "type": ["object", "null"], "maxProperties": %s, "additionalProperties": {%s, "maxLength": %s}""".formatted(most, ANY_TEXT, longest);
        return new Key<>(name, description, keywords, fields -> fields.child(name));
    }

    /** One mapping or a list of them. */
    public static Key<List<Fields>> mappings(String name, Keys keys, int most, String description) {
        return new Key<>(
                name, description, oneOrMany(keys.schema().toString(), most), fields -> fields.children(name, most));
    }

    /** For a key whose value may be a mapping instead, which the caller reads by itself. */
    public Key<T> orMapping(Keys keys) {
        asMapping = keys;
        ObjectNode plain = schema.deepCopy().without("description");
        schema.retain("description").putObject("if").put("type", "object");
        schema.<ObjectNode>set("then", keys.schema()).set("else", plain);
        return this;
    }

    /** The value where none is given. */
    public Key<T> orElse(T value) {
        otherwise = value;
        schema.set("default", Json.MAPPER.valueToTree(value));
        return this;
    }

    public Key<T> required(String mistake) {
        ifMissing = mistake;
        return alsoInSchema(NOT_NULL);
    }

    /** For a limit that the caller checks by itself. */
    public Key<T> alsoInSchema(String keywords) {
        schema.setAll(Json.read("{" + keywords + "}", ObjectNode.class));
        return this;
    }

    /** For a text that YAML may take for a number or a boolean. */
    public Key<T> orNumber() {
        return alsoInSchema(ANY_TEXT);
    }

    public Key<T> withPattern(String form) {
        schema.put("pattern", "^(" + form + ")$");
        return this;
    }

    public String name() {
        return name;
    }

    /** Null if it is absent or wrong, and has no default. */
    public @Nullable T find(Fields fields) {
        if (ifMissing != null) {
            fields.require(name, ifMissing);
        }
        T given = reader.read(fields);
        return given != null ? given : otherwise;
    }

    /** For a key that always has a value: a list, a mapping, a required text, or one with a default. */
    public T read(Fields fields) {
        return requireNonNull(find(fields), name);
    }

    /** Reads the value only for its mistakes. */
    void check(Fields fields) {
        if (asMapping != null && fields.isMapping(name)) {
            asMapping.check(fields.child(name));
        } else {
            find(fields);
        }
    }

    boolean isRequired() {
        return ifMissing != null;
    }

    ObjectNode schema() {
        return schema;
    }

    private static String anyOf(Stream<?> values) {
        return "\"enum\": "
                + Json.MAPPER.<ArrayNode>valueToTree(values.toList()).addNull();
    }

    private static String oneOrMany(String item, int most) {
        return """
                "if": {"type": "array"}, "then": {"items": {"allOf": [%s], %s}, "maxItems": %s}, "else": %s""".formatted(item, NOT_NULL, most, item);
    }
}
