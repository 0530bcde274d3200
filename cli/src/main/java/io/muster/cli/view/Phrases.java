package io.muster.cli.view;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Short phrases, whose length does not grow with the fleet. */
public final class Phrases {
    /** Puts web-2 before web-10. */
    public static final Comparator<String> NAME_ORDER = Comparator.comparing(Phrases::stem)
            .thenComparingInt(String::length)
            .thenComparing(Comparator.naturalOrder());

    private static final int NAMES_SHOWN = 5;

    private Phrases() {}

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** With no exponent and no zeros after the point, as a fleet file takes it. */
    public static String number(JsonNode number) {
        return number.decimalValue().stripTrailingZeros().toPlainString();
    }

    public static String names(Stream<String> names) {
        List<String> sorted = names.sorted(NAME_ORDER).toList();
        return sorted.size() <= NAMES_SHOWN
                ? String.join(", ", sorted)
                : String.join(", ", sorted.subList(0, NAMES_SHOWN - 1)) + " and " + (sorted.size() - NAMES_SHOWN + 1)
                        + " more";
    }

    /** Such as "4 suspended, 2 provisioned". */
    public static String phases(Collection<MachineStatus> machines) {
        Map<Phase, Long> counts = machines.stream()
                .collect(groupingBy(MachineStatus::phase, () -> new EnumMap<>(Phase.class), counting()));
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().id()
                        + (count.getKey() == Phase.PROVISIONED ? amiss(machines) : ""))
                .collect(joining(", "));
    }

    /** Such as "1 pool rolling, 2 pools steady". */
    public static String states(Collection<PoolStatus> pools) {
        return pools.stream().collect(groupingBy(PoolStatus::state, TreeMap::new, counting())).entrySet().stream()
                .map(each ->
                        count(each.getValue(), "pool") + " " + each.getKey().id())
                .collect(joining(", "));
    }

    /** Such as "3 in lab, 2 in prod". */
    static String byAccount(Map<String, Integer> members) {
        return members.entrySet().stream()
                .map(each -> each.getValue() + " in " + each.getKey())
                .collect(joining(", "));
    }

    /** Those of the parts that are not empty. */
    public static String joined(String separator, String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(separator));
    }

    /** Such as " (1 not running)", since "provisioned" alone would say that all is well. */
    private static String amiss(Collection<MachineStatus> machines) {
        List<MachineStatus> provisioned = machines.stream()
                .filter(machine -> machine.phase() == Phase.PROVISIONED)
                .toList();
        String words = joined(
                ", ",
                some(provisioned, machine -> machine.hasWarning(Warning.NOT_RUNNING), "not running"),
                some(provisioned, machine -> machine.hasWarning(Warning.NOT_UPDATED), "not updated"),
                some(provisioned, machine -> Boolean.FALSE.equals(machine.ready()), "not ready"));
        return words.isEmpty() ? "" : " (" + words + ")";
    }

    private static String some(List<MachineStatus> machines, Predicate<MachineStatus> which, String words) {
        long count = machines.stream().filter(which).count();
        return count == 0 ? "" : count + " " + words;
    }

    /** In its two largest units at most, and never below zero. */
    public static String roughly(Duration duration) {
        ChronoUnit smallest = duration.toDays() > 0
                ? ChronoUnit.HOURS
                : duration.toHours() > 0 ? ChronoUnit.MINUTES : ChronoUnit.SECONDS;
        return Durations.format(Durations.longer(duration, Duration.ZERO).truncatedTo(smallest));
    }

    private static String stem(String name) {
        int end = name.length();
        while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
            end--;
        }
        return name.substring(0, end);
    }
}
