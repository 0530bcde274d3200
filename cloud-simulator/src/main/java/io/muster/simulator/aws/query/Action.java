package io.muster.simulator.aws.query;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One of a service's actions.
 *
 * @param parameters those that are simulated, as {@link Params#allowOnly} takes them
 */
public record Action(Service service, String name, Set<String> parameters, Function<Action.Input, Xml> handler) {
    /** A request whose signature is good. {@code caller} is an ARN. */
    public record Input(
            Params params,
            String caller,
            Instant now,
            @Nullable String buildFailure) {}

    /** An EC2 describe, which takes filters and pages besides its own parameters. */
    public static Action describe(String things, Function<Input, Xml> handler, String... own) {
        Set<String> parameters = new HashSet<>(List.of("Filter.N.Name", "Filter.N.Value.N", "MaxResults", "NextToken"));
        parameters.addAll(List.of(own));
        return new Action(Service.EC2, "Describe" + things, parameters, handler);
    }

    /** The name in call counts and faults. */
    public String operation() {
        return service.id() + "." + name;
    }
}
