package io.muster.simulator.aws.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Request;
import java.net.URLDecoder;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** A request's parameters, or those below one prefix such as {@code Filter.1.}. Lists are numbered from 1. */
public final class Params {
    private final NavigableMap<String, String> values;
    private final String prefix;

    private Params(NavigableMap<String, String> values, String prefix) {
        this.values = values;
        this.prefix = prefix;
    }

    public static Params of(Request request) {
        NavigableMap<String, String> values = new TreeMap<>();
        request.query().parameters().forEach((name, all) -> values.put(name, all.get(0)));
        try {
            for (String pair : request.body().split("&", -1)) {
                String[] parts = pair.split("=", 2);
                if (!pair.isEmpty()) {
                    values.put(
                            URLDecoder.decode(parts[0], UTF_8),
                            parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
                }
            }
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "MalformedQueryString", "The query string contains a syntax error.");
        }
        return new Params(values, "");
    }

    public static Refusal invalid(String name, String value, String why) {
        return new Refusal(
                400, "InvalidParameterValue", "Value (" + value + ") for parameter " + name + " is invalid. " + why);
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.get(prefix + name));
    }

    public String require(String name) {
        return get(name)
                .orElseThrow(
                        () -> new Refusal(400, "MissingParameter", "The request must contain the parameter " + name));
    }

    public Optional<Integer> number(String name) {
        return matching(name, "[0-9]{1,9}", "Expected a number.").map(Integer::valueOf);
    }

    public Optional<Boolean> flag(String name) {
        return matching(name, "(?i)true|false", "Expected true or false.").map(Boolean::valueOf);
    }

    public List<String> list(String name) {
        return Stream.iterate(1, n -> n + 1)
                .map(n -> get(name + "." + n))
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
    }

    /** The members of a list of structures. */
    public List<Params> members(String name) {
        return Stream.iterate(1, n -> n + 1)
                .map(n -> new Params(values, prefix + name + "." + n + "."))
                .takeWhile(Params::exists)
                .toList();
    }

    /** Refuses any parameter whose name, with {@code N} for each number in it, is not among these. */
    public void allowOnly(Set<String> known) {
        for (String name : values.keySet()) {
            if (!name.equals("Action")
                    && !name.equals("Version")
                    && !known.contains(name.replaceAll("\\.[0-9]+", ".N"))) {
                throw new Refusal(400, "UnknownParameter", "The parameter " + name + " is not recognized");
            }
        }
    }

    /** Equal for requests with equal parameters, in whatever order. */
    public String fingerprint() {
        return UUID.nameUUIDFromBytes(Json.write(values).getBytes(UTF_8)).toString();
    }

    private boolean exists() {
        String next = values.ceilingKey(prefix);
        return next != null && next.startsWith(prefix);
    }

    private Optional<String> matching(String name, String form, String why) {
        Optional<String> value = get(name);
        if (value.isPresent() && !value.get().matches(form)) {
            throw invalid(name, value.get(), why);
        }
        return value;
    }
}
