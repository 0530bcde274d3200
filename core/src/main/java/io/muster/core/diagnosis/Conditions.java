package io.muster.core.diagnosis;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.muster.core.files.Fields;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a rule asks of an error. All that is given must hold.
 *
 * @param status must match the whole status
 * @param code must match the whole code
 * @param codeWords must occur in {@link Clue#codeWords}
 * @param message must occur in the message
 * @param says must occur in {@link Clue#plainWords}
 * @param unless must not occur there
 */
record Conditions(
        @Nullable Operation operation,
        @Nullable Pattern status,
        @Nullable Pattern code,
        @Nullable Pattern codeWords,
        @Nullable Pattern message,
        @Nullable Pattern says,
        @Nullable Pattern unless) {

    static final Conditions NONE = new Conditions(null, null, null, null, null, null, null);

    /** These conditions, with those that {@code fields} gives in their place. */
    Conditions with(Fields fields) {
        if (equals(NONE)
                && Stream.of("status", "code", "codeWords", "message", "says").noneMatch(fields::has)) {
            fields.refuse("id", "a rule needs a `status`, `code`, `codeWords`, `message` or `says` to match");
        }
        return new Conditions(
                fields.has("operation") ? fields.choice("operation", Operation.class) : operation,
                Patterns.read(fields, "status", status),
                Patterns.read(fields, "code", code),
                Patterns.read(fields, "codeWords", codeWords),
                Patterns.read(fields, "message", message),
                Patterns.read(fields, "says", says),
                Patterns.read(fields, "unless", unless));
    }

    boolean holdFor(CloudError error, Clue clue) {
        return (operation == null || operation == error.operation())
                && (status == null || isWholly(status, error.status()))
                && (code == null || isWholly(code, clue.code()))
                && (codeWords == null || occurs(codeWords, clue.codeWords()))
                && (message == null || occurs(message, clue.message()))
                && (says == null || occurs(says, clue.plainWords()))
                && (unless == null || !occurs(unless, clue.plainWords()));
    }

    /** What the patterns' group of this name finds. */
    @Nullable
    String group(String name, Clue clue) {
        String found = group(name, message, clue.message());
        found = found != null ? found : group(name, codeWords, clue.codeWords());
        return found != null || says == null ? found : group(name, says, clue.plainWords());
    }

    private static @Nullable String group(String name, @Nullable Pattern pattern, @Nullable String text) {
        if (pattern == null || text == null || !pattern.namedGroups().containsKey(name)) {
            return null;
        }
        Matcher found = pattern.matcher(text);
        return found.find() ? found.group(name) : null;
    }

    private static boolean isWholly(Pattern pattern, @Nullable Object value) {
        return value != null && pattern.matches(value.toString());
    }

    private static boolean occurs(Pattern pattern, @Nullable String text) {
        return text != null && pattern.matcher(text).find();
    }
}
