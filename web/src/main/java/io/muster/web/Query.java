package io.muster.web;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.api.MachineFilter;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Named;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request's query parameters. An unknown one is refused, since a mistyped filter would silently match everything. */
public final class Query {
    private static final List<String> FILTERS = List.of("name", "fleet", "account", "phase", "label", "hold", "pool");
    private static final int DEFAULT_LIMIT = 500;
    private static final int MAX_LIMIT = 1000;

    private final Map<String, List<String>> parameters;

    public Query(Map<String, List<String>> parameters, String... known) {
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

    /** For a route that takes no parameter. */
    public static void requireNone(Map<String, List<String>> parameters) {
        Query unused = new Query(parameters);
    }

    /** For a page, say: mail programs and trackers add parameters of their own to a link. */
    public static Query passingOverOthers(Map<String, List<String>> parameters, String... known) {
        Map<String, List<String>> own = new HashMap<>(parameters);
        own.keySet().retainAll(List.of(known));
        return new Query(own, known);
    }

    /** Takes the parameters of {@link #filter}, and the {@code others}. */
    public static Query filtering(Map<String, List<String>> parameters, String... others) {
        return new Query(
                parameters, Stream.concat(FILTERS.stream(), Stream.of(others)).toArray(String[]::new));
    }

    public MachineFilter filter() {
        Set<Phase> phases = all("phase").stream()
                .map(text -> Named.parse(Phase.class, text)
                        .orElseThrow(() -> refusal("`phase` must be one of " + Named.choices(Phase.class))))
                .collect(toSet());
        if (all("label").stream().anyMatch(label -> !label.contains("="))) {
            throw refusal("`label` must be KEY=VALUE");
        }
        return new MachineFilter(
                all("name"), all("fleet"), all("account"), phases, all("label"), all("hold"), all("pool"));
    }

    public int limit() {
        return (int) number("limit", 1, MAX_LIMIT, DEFAULT_LIMIT);
    }

    /** Empty if it is absent. */
    public String text(String name) {
        return parameters.getOrDefault(name, List.of()).stream().findFirst().orElse("");
    }

    /** Null if it is absent. A repeat is refused, since a write must not choose between two values. */
    public @Nullable String single(String name) {
        List<String> values = parameters.getOrDefault(name, List.of());
        if (values.size() > 1) {
            throw refusal("`" + name + "` is given more than once");
        }
        return values.isEmpty() ? null : values.get(0);
    }

    /** False if it is absent. */
    public boolean flag(String name) {
        String text = requireNonNullElse(single(name), "false");
        if (!text.equals("true") && !text.equals("false")) {
            throw refusal("`" + name + "` must be true or false");
        }
        return text.equals("true");
    }

    public long number(String name, long least, long most, long otherwise) {
        String text = text(name);
        if (text.isEmpty()) {
            return otherwise;
        }
        if (!text.matches("[0-9]{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw refusal("`" + name + "` must be a whole number from " + least + " to " + most);
        }
        return Long.parseLong(text);
    }

    public Set<String> all(String name) {
        return Set.copyOf(parameters.getOrDefault(name, List.of()));
    }

    private static ProblemException refusal(String detail) {
        return Problem.Kind.BAD_REQUEST.exception(detail);
    }
}
