package io.muster.core.diagnosis;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.muster.core.text.Fields;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One kind of error. It matches when all of its conditions hold. Patterns are RE2, so they run in linear time.
 *
 * @param code must match the whole code
 * @param message must occur in the message; its groups {@code resource}, {@code used} and {@code max} give the limit
 * @param resource the limit's name, where the message has none or another than Muster's
 */
record Rule(
        String id,
        Category category,
        String reason,
        String advice,
        @Nullable Operation operation,
        @Nullable Pattern status,
        @Nullable Pattern code,
        @Nullable Pattern message,
        @Nullable String resource,
        boolean anotherSizeMayHelp) {

    static Rule read(Fields fields) {
        fields.requiredText("category");
        Rule rule = new Rule(
                fields.requiredText("id"),
                requireNonNullElse(fields.choice("category", Category.class), Category.UNKNOWN),
                fields.requiredText("reason"),
                fields.requiredText("advice"),
                fields.choice("operation", Operation.class),
                pattern(fields, "status"),
                pattern(fields, "code"),
                pattern(fields, "message"),
                fields.text("resource"),
                fields.flag("anotherSizeMayHelp", false));
        if (!fields.has("status") && !fields.has("code") && !fields.has("message")) {
            fields.refuse("id", "a rule needs a `status`, a `code` or a `message` to match");
        }
        fields.refuseUnknownKeys();
        return rule;
    }

    Optional<Diagnosis> apply(CloudError error, CloudError.Detail cause) {
        if ((operation != null && operation != error.operation())
                || !matches(status, error.status())
                || !matches(code, cause.code())) {
            return Optional.empty();
        }
        Matcher found = message == null ? null : message.matcher(cause.message());
        if (found != null && !found.find()) {
            return Optional.empty();
        }
        String limited = resource != null ? resource : group(found, "resource");
        Limit limit = limited == null ? null : new Limit(limited, number(found, "used"), number(found, "max"));
        return Optional.of(new Diagnosis(category, id, advice, limit, anotherSizeMayHelp));
    }

    private static boolean matches(@Nullable Pattern pattern, @Nullable Object value) {
        return pattern == null || (value != null && pattern.matches(value.toString()));
    }

    private static @Nullable String group(@Nullable Matcher found, String name) {
        return found != null && found.pattern().namedGroups().containsKey(name) ? found.group(name) : null;
    }

    private static @Nullable Long number(@Nullable Matcher found, String name) {
        String digits = group(found, name);
        return digits != null && digits.matches("[0-9]{1,18}") ? Long.valueOf(digits) : null;
    }

    private static @Nullable Pattern pattern(Fields fields, String key) {
        String text = fields.text(key);
        try {
            return text == null ? null : Pattern.compile(text, Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            fields.refuse(key, "`" + key + "` is not a valid pattern: " + e.getDescription());
            return null;
        }
    }
}
