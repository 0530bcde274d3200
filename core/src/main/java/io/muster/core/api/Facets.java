package io.muster.core.api;

import io.muster.core.lifecycle.Phase;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a machine can be filtered by. */
public record Facets(
        String name,
        String fleet,
        String account,
        Phase phase,
        @Nullable String hold,
        Map<String, String> labels,
        @Nullable String pool) {

    /** On {@code muster.status}, the facets before the change, as JSON. It is absent if they are the same. */
    public static final String FORMER_HEADER = "muster-former";

    public static Facets of(MachineStatus status) {
        return new Facets(
                status.name(),
                status.fleet(),
                status.account(),
                status.phase(),
                status.hold(),
                status.labels(),
                status.pool());
    }

    /** Each as {@code key=value}, in order. */
    public List<String> labelPairs() {
        return labels.entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .sorted()
                .toList();
    }
}
