package io.muster.core.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user can ask for. */
public sealed interface Request {
    record Apply(List<Wanted> machines) implements Request {}

    record Wanted(String name, String fleet, MachineSpec spec) {}

    /** With a {@code uid}, it is refused if the name now belongs to another machine. So is {@link Destroy}. */
    record Retry(String name, @Nullable String uid) implements Request {}

    record Destroy(String name, @Nullable String uid) implements Request {}

    record DestroyFleet(String fleet) implements Request {}
}
