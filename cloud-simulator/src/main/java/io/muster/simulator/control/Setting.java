package io.muster.simulator.control;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.http.Json;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;

/** Something about a cloud that can be changed while it runs. */
public record Setting<T>(String name, JavaType type, T initial, Predicate<T> allowed, String expected) {
    public static final int UNLIMITED = -1;

    private static final Duration LONGEST = Duration.ofDays(365);

    public static Setting<Integer> number(String name, int initial, int least, int most) {
        return new Setting<>(
                name,
                Json.MAPPER.constructType(Integer.class),
                initial,
                value -> value >= least && value <= most,
                "a number from " + least + " to " + most);
    }

    public static Setting<Integer> quota(String resource, int initial) {
        return number("quota." + resource, initial, UNLIMITED, Integer.MAX_VALUE);
    }

    public static Setting<Duration> duration(String name, Duration initial) {
        return new Setting<>(
                name,
                Json.MAPPER.constructType(Duration.class),
                initial,
                value -> !value.isNegative() && value.compareTo(LONGEST) <= 0,
                "a duration of up to a year, such as \"PT1.5S\"");
    }

    public static Setting<Boolean> flag(String name, boolean initial) {
        return new Setting<>(name, Json.MAPPER.constructType(Boolean.class), initial, value -> true, "true or false");
    }

    public static Setting<String> text(String name, String initial) {
        return new Setting<>(
                name, Json.MAPPER.constructType(String.class), initial, value -> !value.isEmpty(), "some text");
    }

    /** Any of the choices, and none at first. */
    public static Setting<List<String>> someOf(String name, List<String> choices) {
        JavaType type = Json.MAPPER.getTypeFactory().constructCollectionType(List.class, String.class);
        return new Setting<>(name, type, List.of(), new HashSet<>(choices)::containsAll, "a list of any of " + choices);
    }

    public T read(JsonNode json) {
        T value;
        try {
            value = Json.MAPPER.treeToValue(json, type);
        } catch (JsonProcessingException e) {
            value = null;
        }
        if (value == null || !allowed.test(value)) {
            throw new IllegalArgumentException(name + " must be " + expected + ", not " + json);
        }
        return value;
    }
}
