package io.muster.core.json;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a decoded record has every field that is not {@link Nullable}, so that no reader trips over it later. */
public final class Completeness {
    private record Component(Method accessor, boolean nullable) {
        Component { // It spares each call a look at its caller.
            accessor.setAccessible(true);
        }
    }

    private static final ClassValue<List<Component>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<Component> computeValue(Class<?> type) {
            return Stream.of(type.getRecordComponents())
                    .map(each -> new Component(
                            each.getAccessor(), each.getAnnotatedType().isAnnotationPresent(Nullable.class)))
                    .toList();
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
            for (Component component : COMPONENTS.get(value.getClass())) {
                Object field = read(component.accessor(), value);
                if (field != null || !component.nullable()) {
                    check(field);
                }
            }
        }
    }

    static @Nullable Object read(Method accessor, Object owner) {
        try {
            return accessor.invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(accessor + " cannot be read", e);
        }
    }
}
