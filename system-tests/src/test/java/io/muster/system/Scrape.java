package io.muster.system;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Prometheus would read from one service. */
public record Scrape(String text) {
    public static Scrape of(Stack stack, Service service) {
        Stack.Answer answer = Stack.callAt(
                service.url(stack) + "/q/metrics", "GET", "", "Authorization", "Bearer " + stack.read("token"));
        assertThat(answer.status()).isEqualTo(200);
        return new Scrape(answer.body());
    }

    /** Over the series of that name which have all the labels, each given as {@code key=value}. There must be one. */
    public double sum(String name, String... labels) {
        List<String> series = text.lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .filter(line -> Stream.of(labels).allMatch(label -> line.contains(label.replace("=", "=\"") + "\"")))
                .toList();
        assertThat(series).as("the series of %s %s", name, List.of(labels)).isNotEmpty();
        return series.stream()
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Each metric's name, with the {@code key="value"} of all its series. */
    Map<String, String> labelsByName() {
        return Pattern.compile("^(muster_\\w+)(\\{.*})? ", Pattern.MULTILINE)
                .matcher(text)
                .results()
                .collect(Collectors.toMap(
                        match -> match.group(1), match -> requireNonNullElse(match.group(2), ""), String::concat));
    }
}
