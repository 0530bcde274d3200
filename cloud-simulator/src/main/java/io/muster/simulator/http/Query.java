package io.muster.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parameters of a query string, in the order given. */
public record Query(Map<String, List<String>> parameters) {
    static Query parse(@Nullable String raw) {
        Map<String, List<String>> parameters = new LinkedHashMap<>();
        for (String pair : requireNonNullElse(raw, "").split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] parts = pair.split("=", 2);
                parameters
                        .computeIfAbsent(URLDecoder.decode(parts[0], UTF_8), name -> new ArrayList<>())
                        .add(parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
            }
        }
        return new Query(parameters);
    }

    public Set<String> names() {
        return parameters.keySet();
    }

    public List<String> all(String name) {
        return parameters.getOrDefault(name, List.of());
    }

    /** A parameter's value; the last one wins. */
    public Optional<String> get(String name) {
        return all(name).stream().reduce((earlier, later) -> later);
    }

    public Query with(String name, String value) {
        Map<String, List<String>> changed = new LinkedHashMap<>(parameters);
        changed.put(name, List.of(value));
        return new Query(changed);
    }

    public String encoded() {
        return names().stream()
                .flatMap(name -> all(name).stream()
                        .map(value -> URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8)))
                .collect(Collectors.joining("&"));
    }
}
