package io.muster.simulator.maas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.muster.simulator.http.Query;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Request;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A request's parameters, read with the complaints of MAAS's forms. A refusal's code is the field that it is about. */
record Form(Query values) {
    private static final Pattern PART = Pattern.compile("(?s); name=\"([^\"]+)\".*?\r\n\r\n(.*)\r\n");
    private static final Pattern BOUNDARY = Pattern.compile("multipart/form-data;.*boundary=\"?([^\";]+).*");

    /** A body is multipart or URL-encoded. */
    static Form of(Request request) {
        if (request.method().equals("GET")) {
            return new Form(request.query());
        }
        Map<String, List<String>> values = new LinkedHashMap<>();
        BiConsumer<String, String> add = (name, value) ->
                values.computeIfAbsent(name, any -> new ArrayList<>()).add(value);
        String type = request.header("Content-Type").orElse("");
        Matcher multipart = BOUNDARY.matcher(type);
        if (multipart.matches()) {
            Stream.of(request.body().split(Pattern.quote("--" + multipart.group(1)), -1))
                    .flatMap(part -> PART.matcher(part).results())
                    .forEach(part -> add.accept(part.group(1), part.group(2)));
        } else if (type.startsWith("application/x-www-form-urlencoded")) {
            Stream.of(request.body().split("&", -1))
                    .map(pair -> pair.split("=", 2))
                    .filter(pair -> pair.length == 2)
                    .forEach(pair -> add.accept(decode(pair[0]), decode(pair[1])));
        }
        return new Form(new Query(values));
    }

    static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException strayPercentSign) {
            return text;
        }
    }

    static Refusal invalid(String field, String message) {
        return new Refusal(400, field, message);
    }

    static Refusal noSuchChoice(String field) {
        return noSuchChoice(field, "That choice");
    }

    static Refusal noSuchChoice(String field, String value) {
        return invalid(field, "Select a valid choice. " + value + " is not one of the available choices.");
    }

    static Refusal notOneOf(String field, String value, List<?> choices) {
        String all = choices.stream().map(choice -> "'" + choice + "'").collect(joining(", "));
        return invalid(field, "'" + value + "' is not a valid " + field + ".  It should be one of: " + all + ".");
    }

    Optional<String> text(String field) {
        return values.get(field).filter(value -> !value.isEmpty());
    }

    String required(String field) {
        return text(field).orElseThrow(() -> invalid(field, "This field is required."));
    }

    Optional<Long> number(String field) {
        return text(field).map(digits -> {
            if (!digits.matches("[0-9]{1,18}")) {
                throw invalid(field, "Enter a whole number.");
            }
            return Long.valueOf(digits);
        });
    }

    long requiredNumber(String field) {
        return number(field).orElseThrow(() -> invalid(field, "This field is required."));
    }

    boolean flag(String field) {
        return text(field).filter(value -> value.matches("(?i)true|1|yes|on")).isPresent();
    }
}
