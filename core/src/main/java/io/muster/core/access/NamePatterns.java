package io.muster.core.access;

import io.muster.core.files.Fields;
import io.muster.core.text.Texts;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Names, in which a {@code *} stands for any characters. */
public record NamePatterns(List<String> patterns) {
    public static final NamePatterns ALL = new NamePatterns(List.of("*"));

    private static final int MOST = 100;

    /** Null if the key is absent. */
    public static @Nullable NamePatterns read(Fields fields, String key, Predicate<String> isName) {
        List<String> patterns = fields.names(key, MOST);
        patterns.stream()
                .filter(pattern -> !isName.test(pattern.replace('*', 'x')))
                .forEach(pattern -> fields.refuse(
                        key,
                        "`" + key + "` has " + Texts.quoted(pattern)
                                + ", which is no such name. Only `*` stands for other characters"));
        // A limit that a template has left blank must not count as no limit.
        if (fields.keys().contains(key) && !fields.has(key)) {
            fields.refuse(key, "`" + key + "` has no value; write [] for none, or remove it");
        }
        return fields.has(key) ? new NamePatterns(patterns) : null;
    }

    public boolean isAll() {
        return patterns.contains("*");
    }

    public boolean contains(String name) {
        return patterns.stream().anyMatch(pattern -> matches(pattern, name));
    }

    /** For SQL's {@code like}. */
    public List<String> forLike() {
        return patterns.stream()
                .map(pattern -> pattern.replace("_", "\\_").replace('*', '%'))
                .toList();
    }

    public String describe() {
        return patterns.isEmpty() ? "none" : Texts.line(String.join(", ", patterns), 300);
    }

    private static boolean matches(String pattern, String name) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1) {
            return pattern.equals(name);
        }
        String last = parts[parts.length - 1];
        int from = name.startsWith(parts[0]) ? parts[0].length() : -1;
        for (int i = 1; i < parts.length - 1 && from >= 0; i++) {
            int found = name.indexOf(parts[i], from);
            from = found < 0 ? -1 : found + parts[i].length();
        }
        return from >= 0 && from + last.length() <= name.length() && name.endsWith(last);
    }
}
