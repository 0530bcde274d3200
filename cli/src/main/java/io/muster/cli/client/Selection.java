package io.muster.cli.client;

import java.util.List;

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
}
