package io.muster.status;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Named;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import jakarta.ws.rs.core.MultivaluedMap;
import java.util.List;

/** A request's query parameters. An unknown one is refused, since a mistyped filter would silently match everything. */
final class Query {
    private static final int DEFAULT_LIMIT = 500;
    private static final int MAX_LIMIT = 1000;

    private final MultivaluedMap<String, String> parameters;

    Query(MultivaluedMap<String, String> parameters, String... known) {
        this.parameters = parameters;
        parameters.forEach((name, values) -> {
            if (!List.of(known).contains(name)) {
                throw refusal("Unknown parameter " + Texts.quoted(name) + Spelling.hint(name, List.of(known)));
            }
            if (values.stream().anyMatch(value -> value.chars().anyMatch(Character::isISOControl))) {
                throw refusal("`" + name + "` must be one line of text");
            }
        });
    }

    Listings.Filter filter() {
        List<String> phases = all("phase").stream()
                .map(text -> Named.parse(Phase.class, text)
                        .orElseThrow(() -> refusal("`phase` must be one of " + Named.choices(Phase.class)))
                        .id())
                .toList();
        if (all("label").stream().anyMatch(label -> !label.contains("="))) {
            throw refusal("`label` must be KEY=VALUE");
        }
        return new Listings.Filter(all("name"), all("fleet"), all("account"), phases, all("label"), all("hold"));
    }

    int limit() {
        return (int) number("limit", 1, MAX_LIMIT, DEFAULT_LIMIT);
    }

    String text(String name) {
        return requireNonNullElse(parameters.getFirst(name), "");
    }

    long number(String name, long least, long most, long otherwise) {
        String text = text(name);
        if (text.isEmpty()) {
            return otherwise;
        }
        if (!text.matches("[0-9]{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw refusal("`" + name + "` must be a whole number from " + least + " to " + most);
        }
        return Long.parseLong(text);
    }

    private List<String> all(String name) {
        return parameters.getOrDefault(name, List.of());
    }

    private static ProblemException refusal(String detail) {
        return Problem.Kind.BAD_REQUEST.exception(detail);
    }
}
