package io.muster.cli.client;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The machines that have one of the names, are in one of the fleets, have all the labels, and are members of one of the pools.
 * An empty list asks nothing. Pools are selected by names and fleets alone.
 */
public record Selection(List<String> names, List<String> fleets, List<String> labels, List<String> pools) {
    public static Selection of(List<String> names, List<String> fleets) {
        return new Selection(names, fleets, List.of(), List.of());
    }

    public static Selection named(List<String> names) {
        return of(names, List.of());
    }

    public static Selection fleet(String fleet) {
        return of(List.of(), List.of(fleet));
    }

    public static Selection pool(String pool) {
        return new Selection(List.of(), List.of(), List.of(), List.of(pool));
    }

    public boolean isFiltered() {
        return !fleets.isEmpty() || !labels.isEmpty() || !pools.isEmpty();
    }

    /** Whether this is all of some fleets, and no more. */
    public boolean isWholeFleets() {
        return !fleets.isEmpty() && equals(of(List.of(), fleets));
    }

    /** The fleet, if this is all of one fleet and no more. */
    public Optional<String> wholeFleet() {
        return fleets.stream().findFirst().filter(fleet -> equals(fleet(fleet)));
    }

    /** The pool, if this is all of one pool and no more. */
    public Optional<String> wholePool() {
        return pools.stream().findFirst().filter(pool -> equals(pool(pool)));
    }

    public CommandException matchesNothing() {
        return new CommandException("no machine matches "
                + Stream.of(
                                fleets.stream().map(fleet -> "--fleet " + fleet),
                                pools.stream().map(pool -> "--pool " + pool),
                                labels.stream().map(label -> "-l " + label))
                        .flatMap(Function.identity())
                        .collect(joining(" ")));
    }
}
