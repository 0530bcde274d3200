package io.muster.simulator.http;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a request's target by its method and path. In a template, {@code {name}} stands for one segment. */
public final class Router<T> {
    public record Match<T>(T target, Map<String, String> variables) {}

    private record Route<T>(String method, List<String> template, T target) {}

    private final List<Route<T>> routes = new ArrayList<>();

    /** Adds a route such as {@code GET /servers/{id}}. The first route that fits a request wins. */
    public void add(String methodAndTemplate, T target) {
        String[] parts = methodAndTemplate.split(" ", 2);
        routes.add(new Route<>(parts[0], segments(parts[1]), target));
    }

    public Optional<Match<T>> find(Request request) {
        List<String> path = segments(request.path());
        return routes.stream()
                .filter(route -> route.method().equals(request.method()))
                .flatMap(route -> match(route, path).stream())
                .findFirst();
    }

    public Stream<T> targets() {
        return routes.stream().map(Route::target);
    }

    private Optional<Match<T>> match(Route<T> route, List<String> path) {
        if (route.template().size() != path.size()) {
            return Optional.empty();
        }
        Map<String, String> variables = new HashMap<>();
        for (int i = 0; i < path.size(); i++) {
            String expected = route.template().get(i);
            if (expected.startsWith("{")) {
                variables.put(expected.substring(1, expected.length() - 1), path.get(i));
            } else if (!expected.equals(path.get(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(new Match<>(route.target(), variables));
    }

    private static List<String> segments(String path) {
        return Stream.of(path.split("/", -1))
                .filter(segment -> !segment.isEmpty())
                .toList();
    }
}
