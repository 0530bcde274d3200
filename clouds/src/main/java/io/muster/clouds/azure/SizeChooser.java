package io.muster.clouds.azure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.spec.Hardware;
import io.muster.core.spec.MachineSpec;
import io.muster.provisioning.cloud.SizeCatalog;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns cores and memory into sizes. The catalogue has no prices, so sizes that are alike are ordered by their names. */
record SizeChooser(Sizes sizes, Images images) implements SizeCatalog {
    /** In order of preference: general purpose, compute, memory, burstable, very large memory, and entry level. */
    private static final String SERIES = "DFEBMA";

    /** This leaves out promotions, sizes with some cores switched off, and those for accelerators, HPC, local storage and enclaves. */
    private static final Pattern ORDINARY = Pattern.compile("Standard_([" + SERIES + "])S?\\d+[a-z]*(?:_v(\\d{1,2}))?");

    private static final Comparator<Choice> BEST_FIRST = Comparator.comparingLong(
                    (Choice choice) -> choice.size().cores())
            .thenComparingInt(choice -> choice.size().memoryMib())
            .thenComparingInt(Choice::series)
            .thenComparingInt(choice -> -choice.version())
            // Each further letter in a name is a further feature, such as a local disk.
            .thenComparingInt(choice -> choice.size().name().length())
            .thenComparing(choice -> choice.size().name());

    private record Choice(Sizes.Size size, int series, int version) {
        static Optional<Choice> ifOrdinary(Sizes.Size size) {
            Matcher name = ORDINARY.matcher(size.name());
            return name.matches() && !size.hasSpecialHardware()
                    ? Optional.of(new Choice(
                            size,
                            SERIES.indexOf(name.group(1)),
                            Integer.parseInt(requireNonNullElse(name.group(2), "1"))))
                    : Optional.empty();
        }
    }

    @Override
    public List<String> fitting(MachineSpec spec) {
        Hardware needed = requireNonNull(spec.choices().hardware());
        Image image = images.resolve(requireNonNull(spec.build().image()), (AzureOptions)
                spec.build().options());
        return sizes.byName().values().stream()
                .filter(size -> needed.isMetBy(size.cores(), size.memoryMib()))
                .filter(size -> isOffered(size, spec.choices().zones())
                        && size.misfit(image, spec).isEmpty())
                .filter(size -> image.bootsFromNvme() || !size.excludes("DiskControllerTypes", "SCSI"))
                .flatMap(size -> Choice.ifOrdinary(size).stream())
                .sorted(BEST_FIRST)
                .map(choice -> choice.size().name())
                .toList();
    }

    private static boolean isOffered(Sizes.Size size, List<String> zones) {
        return zones.isEmpty()
                ? size.refusalIn(null).isEmpty()
                : zones.stream().anyMatch(zone -> size.refusalIn(zone).isEmpty());
    }
}
