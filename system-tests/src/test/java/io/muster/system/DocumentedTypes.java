package io.muster.system;

import static io.muster.system.Stack.texts;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.lifecycle.Step;
import io.muster.core.text.Named;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compares core's records with the published schemas, which finds a field or a value that a test's traffic never has. */
final class DocumentedTypes {
    /** A status has no {@code next} where a machine's step is one of these. */
    private static final Set<Object> NEVER_SENT = Set.of(Step.Action.NONE, Step.Action.OBSERVE);

    private final Map<String, JsonNode> documents = Map.of(
            Contract.OPENAPI, Contract.document(Contract.OPENAPI),
            Contract.ASYNCAPI, Contract.document(Contract.ASYNCAPI));

    /** What the type, or any type in it, has and the named schema lacks. */
    List<String> undocumented(Type type, String document, String schema) {
        return undocumented(schema, type, document, documents.get(document).at("/components/schemas/" + schema))
                .toList();
    }

    private Stream<String> undocumented(String path, Type type, String document, JsonNode schema) {
        if (schema.isMissingNode()) {
            return Stream.of(path);
        }
        String[] reference = schema.path("$ref").asText().split("#", -1);
        if (reference.length == 2) {
            String other = reference[0].isEmpty() ? document : reference[0];
            return undocumented(path, type, other, documents.get(other).at(reference[1]));
        }
        if (schema.has("oneOf")) {
            return undocumented(path, type, document, schema.at("/oneOf/0"));
        }
        if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
            return undocumented(path, list.getActualTypeArguments()[0], document, schema.path("items"));
        }
        if (type instanceof Class<?> choice && choice.isEnum()) {
            List<String> listed = texts(schema.path("enum"), "");
            return Stream.of(choice.getEnumConstants())
                    .filter(value -> !NEVER_SENT.contains(value) && !listed.contains(((Named) value).id()))
                    .map(value -> path + "=" + value);
        }
        if (type instanceof Class<?> record && record.isRecord() && schema.has("properties")) {
            return Stream.of(record.getRecordComponents())
                    .flatMap(field -> undocumented(
                            path + "." + field.getName(),
                            field.getGenericType(),
                            document,
                            schema.path("properties").path(field.getName())));
        }
        return Stream.empty();
    }
}
