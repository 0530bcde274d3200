package io.muster.web;

import io.muster.core.access.NamePatterns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The header by which request-service has status-service leave out all but a caller's fleets. */
public final class FleetsHeader {
    public static final String NAME = "Muster-Fleets";

    private FleetsHeader() {}

    public static String of(NamePatterns fleets) {
        return String.join(",", fleets.patterns());
    }

    public static NamePatterns read(@Nullable String header) {
        return header == null ? NamePatterns.ALL : new NamePatterns(List.of(header.split(",", -1)));
    }
}
