package io.muster.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path with its parameters, each encoded. */
record Query(String text) {
    /** A null value is left out. */
    Query with(String name, @Nullable String value) {
        return with(name, Stream.ofNullable(value).toList());
    }

    Query with(String name, List<String> values) {
        if (values.isEmpty()) {
            return this;
        }
        return new Query(values.stream()
                .map(value -> name + "=" + URLEncoder.encode(value, UTF_8))
                .collect(joining("&", text + (text.contains("?") ? "&" : "?"), "")));
    }

    Query withFlag(String name, boolean set) {
        return with(name, set ? "true" : null);
    }
}
