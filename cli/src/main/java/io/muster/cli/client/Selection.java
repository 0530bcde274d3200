package io.muster.cli.client;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The machines that have one of the names, are in one of the fleets, and have all the labels. An empty list asks nothing. */
public record Selection(List<String> names, List<String> fleets, List<String> labels) {
    public static Selection named(List<String> names) {
        return new Selection(names, List.of(), List.of());
    }

    public static Selection fleet(String fleet) {
        return new Selection(List.of(), List.of(fleet), List.of());
    }

    public boolean isFiltered() {
        return !fleets.isEmpty() || !labels.isEmpty();
    }

    /** The fleet, if this is all of one fleet and no more. */
    public Optional<String> wholeFleet() {
        return fleets.stream().findFirst().filter(fleet -> equals(fleet(fleet)));
    }

    public CommandException matchesNothing() {
        return new CommandException("no machine matches "
                + Stream.concat(
                                fleets.stream().map(fleet -> "--fleet " + fleet),
                                labels.stream().map(label -> "-l " + label))
                        .collect(joining(" ")));
    }
}
