package io.muster.simulator.aws.query;

import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import io.muster.simulator.http.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One filter of a describe. Its values are alternatives, case matters, and {@code *} and {@code ?} are wildcards. */
public record Filter(String name, List<String> values) {
    private static final int MAX_VALUES = 200;
    private static final String TAG = "tag:";

    public static List<Filter> of(Params params) {
        List<Filter> filters = params.members("Filter").stream()
                .map(filter -> new Filter(filter.require("Name"), filter.list("Value")))
                .toList();
        if (filters.stream().mapToInt(filter -> filter.values().size()).sum() > MAX_VALUES) {
            throw new Refusal(
                    400,
                    "FilterLimitExceeded",
                    "The maximum number of filter values specified on a single call is " + MAX_VALUES);
        }
        return filters;
    }

    /** What passes all of a request's filters, given the fields that can be filtered on. */
    public static <T> Predicate<T> all(
            Params params, Map<String, Function<T, String>> fields, Function<T, Map<String, String>> tags) {
        Predicate<T> all = row -> true;
        for (Filter filter : of(params)) {
            Function<T, @Nullable String> field = filter.tagKey()
                    .<Function<T, @Nullable String>>map(
                            key -> row -> tags.apply(row).get(key))
                    .orElseGet(() -> fields.get(filter.name()));
            if (field == null) {
                throw new Refusal(400, "InvalidParameterValue", "The filter '" + filter.name() + "' is invalid");
            }
            Predicate<String> matches = filter.matcher();
            all = all.and(
                    row -> Optional.ofNullable(field.apply(row)).filter(matches).isPresent());
        }
        return all;
    }

    public Optional<String> tagKey() {
        return name.startsWith(TAG) ? Optional.of(name.substring(TAG.length())) : Optional.empty();
    }

    /** Whether the values stand for themselves, so that an index can answer. */
    public boolean isLiteral() {
        return values.stream().allMatch(value -> value.chars().noneMatch(c -> c == '*' || c == '?' || c == '\\'));
    }

    private Predicate<String> matcher() {
        return isLiteral()
                ? Set.copyOf(values)::contains
                : Pattern.compile(values.stream().map(Filter::regex).collect(joining("|")), Pattern.DOTALL)::matches;
    }

    private static String regex(String value) {
        StringBuilder regex = new StringBuilder();
        boolean escaped = false;
        for (int c : value.codePoints().toArray()) {
            if (!escaped && (c == '*' || c == '?')) {
                regex.append(c == '*' ? ".*" : ".");
            } else if (escaped || c != '\\') {
                regex.append(Pattern.quote(Character.toString(c)));
            }
            escaped = !escaped && c == '\\';
        }
        return regex.toString();
    }
}
