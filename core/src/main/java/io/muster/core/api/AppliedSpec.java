package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.FleetEntries;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What was last applied to a machine, as an entry of a fleet file. Its secrets are masked. */
public record AppliedSpec(String fleet, ObjectNode entry) {

    /** One page of specs. {@code next} is the cursor of the following page. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Page(List<AppliedSpec> specs, @Nullable String next) {}

    /** Empty for a machine that is destroyed or forgotten, or is going to be. */
    public static Optional<AppliedSpec> of(Machine machine) {
        return Optional.of(machine.latestOrder())
                .filter(order -> !order.ends())
                .map(order -> new AppliedSpec(order.fleet(), FleetEntries.of(machine.name(), order.spec())));
    }
}
