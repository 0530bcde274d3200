package io.muster.core.text;

import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that a decoded record has every field that is not {@link Nullable}, so that no reader trips over it later. */
public final class Completeness {
    private static final ClassValue<List<RecordComponent>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
            return List.of(type.getRecordComponents());
        }
    };

    private Completeness() {}

    public static void check(@Nullable Object value) throws IOException {
        if (value == null) {
            throw new IOException("a required value is missing");
        } else if (value instanceof Map<?, ?> map) {
            check(map.values());
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                check(item);
            }
        } else if (value instanceof Record) {
            for (RecordComponent component : COMPONENTS.get(value.getClass())) {
                Object field = read(component, value);
                if (field != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    check(field);
                }
            }
        }
    }

    private static @Nullable Object read(RecordComponent component, Object owner) {
        try {
            return component.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(component + " cannot be read", e);
        }
    }
}
