package io.muster.core.spec;

import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** What a user can ask for. */
public sealed interface Request {
    /** Has a method for each kind, so that a new kind does not compile until every visitor handles it. */
    interface Visitor<R> {
        R visit(Apply request);

        R visit(Retry request);

        R visit(Destroy request);

        R visit(DestroyFleet request);
    }

    <R> R accept(Visitor<R> visitor);

    /** Those of the {@code machines} that {@code replace} names are destroyed and made anew. */
    record Apply(List<Wanted> machines, SortedSet<String> replace) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        public Apply(List<Wanted> machines) {
            this(machines, Collections.emptySortedSet());
        }
    }

    /** The {@code caution} tells of something in the file that is valid, and probably not what its author meant. */
    record Wanted(
            String name,
            String fleet,
            MachineSpec spec,
            @Nullable String caution) {
        public Wanted(String name, String fleet, MachineSpec spec) {
            this(name, fleet, spec, null);
        }
    }

    /** With a {@code uid}, it is refused if the name now belongs to another machine. So is {@link Destroy}. */
    record Retry(String name, @Nullable String uid) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Destroy(String name, @Nullable String uid) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record DestroyFleet(String fleet) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
