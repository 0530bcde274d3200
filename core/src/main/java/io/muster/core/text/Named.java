package io.muster.core.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** An enum whose constants are written in lower case with hyphens, in files, JSON and messages alike. */
public interface Named {
    String name();

    @JsonValue
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Enum<E> & Named> Optional<E> parse(Class<E> type, String text) {
        return Arrays.stream(type.getEnumConstants())
                .filter(each -> each.id().equalsIgnoreCase(text))
                .findFirst();
    }

    static String choices(Class<? extends Named> type) {
        return Arrays.stream(type.getEnumConstants()).map(Named::id).collect(joining(", "));
    }
}
