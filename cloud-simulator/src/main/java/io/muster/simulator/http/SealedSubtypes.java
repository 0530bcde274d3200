package io.muster.simulator.http;

import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells Jackson the subtypes of a sealed type, so that no annotation has to list them again. */
final class SealedSubtypes extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    @Override
    public @Nullable List<NamedType> findSubtypes(Annotated type) {
        Class<?>[] permitted = type.getRawType().getPermittedSubclasses();
        return permitted == null
                ? super.findSubtypes(type)
                : Stream.of(permitted).map(NamedType::new).toList();
    }
}
