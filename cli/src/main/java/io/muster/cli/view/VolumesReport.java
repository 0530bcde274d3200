package io.muster.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.VolumeStatus;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Kept volumes as they are, and why any of them cannot be found or deleted. */
public record VolumesReport(List<VolumeStatus> volumes) {
    private static final int MOST_ERRORS = 10;
    private static final List<String> HEADINGS =
            List.of("VOLUME", "FLEET", "ACCOUNT", "STATE", "SIZE", "TYPE", "ZONE", "ID");

    /** As {@code volumes destroy} takes it. */
    public static String name(VolumeStatus volume) {
        return volume.machine() + "/" + volume.name();
    }

    public void print(Printer out) {
        Stream<List<String>> rows = volumes.stream()
                .sorted(Comparator.comparing(VolumeStatus::machine, Phrases.NAME_ORDER)
                        .thenComparing(VolumeStatus::name))
                .map(VolumesReport::row);
        out.table(
                Stream.concat(Stream.of(HEADINGS), rows).toList(),
                "STATE",
                List.of("TYPE", "FLEET", "ZONE", "ACCOUNT", "ID"));
        List<VolumeStatus> troubled =
                volumes.stream().filter(volume -> volume.error() != null).toList();
        troubled.stream().limit(MOST_ERRORS).forEachOrdered(volume -> printError(out, volume));
        if (troubled.size() > MOST_ERRORS) {
            out.line("And " + Phrases.count(troubled.size() - MOST_ERRORS, "other error")
                    + ": see `muster volumes --json`.");
        }
    }

    private static List<String> row(VolumeStatus volume) {
        return List.of(
                name(volume),
                volume.fleet(),
                volume.account(),
                volume.state().id(),
                volume.sizeGb() + " GB",
                requireNonNullElse(volume.type(), "-"),
                requireNonNullElse(volume.zone(), "-"),
                requireNonNullElse(volume.id(), "-"));
    }

    private static void printError(Printer out, VolumeStatus volume) {
        ErrorStatus error = requireNonNull(volume.error());
        out.blank();
        out.line(
                Color.HELD,
                name(volume) + ": " + volume.state().id() + " ("
                        + error.category().id() + ") in account " + volume.account());
        out.indented()
                .table(List.of(
                        List.of(ErrorGroup.source(error), ErrorGroup.cloudsWords(error)),
                        List.of("Advice", error.advice())));
    }
}
