package io.muster.core.json;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what is marked as {@link Added}. */
public final class AddedFeatures {
    private AddedFeatures() {}

    /** Those that the value uses, at any depth. */
    public static Stream<String> usedIn(@Nullable Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().flatMap(AddedFeatures::usedIn);
        }
        if (!(value instanceof Record)) {
            return Stream.empty();
        }
        Stream<String> inFields = Stream.of(value.getClass().getRecordComponents())
                .flatMap(component -> {
                    Object field = Completeness.read(component.getAccessor(), value);
                    Added added = component.getAnnotation(Added.class);
                    return added != null && isSet(field) ? Stream.of(added.value()) : usedIn(field);
                });
        return Stream.concat(
                Stream.ofNullable(value.getClass().getAnnotation(Added.class)).map(Added::value), inFields);
    }

    private static boolean isSet(@Nullable Object field) {
        return field != null && !List.of(false, 0, List.of()).contains(field);
    }
}
