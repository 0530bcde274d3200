package io.muster.core.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.json.Added;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a user can ask for. */
public sealed interface Request {
    /** Has a method for each kind, so that a new kind does not compile until every visitor handles it. */
    interface Visitor<R> {
        R visit(Apply request);

        R visit(Retry request);

        R visit(Destroy request);

        R visit(DestroyFleet request);

        R visit(Power request);

        R visit(Extend request);

        R visit(Ready request);

        R visit(Forget request);

        R visit(DestroyVolume request);

        R visit(Scale request);

        R visit(Rollout request);

        R visit(Claim request);

        R visit(DestroyPool request);
    }

    <R> R accept(Visitor<R> visitor);

    /**
     * Those of the {@code machines} that {@code replace} names are destroyed and made anew.
     *
     * @param prune the fleets whose other machines and pools are destroyed
     */
    record Apply(
            List<Wanted> machines,
            SortedSet<String> replace,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) SortedSet<String> prune,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<WantedPool> pools)
            implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        public Apply(List<Wanted> machines) {
            this(machines, Collections.emptySortedSet());
        }

        public Apply(List<Wanted> machines, SortedSet<String> replace) {
            this(machines, replace, Collections.emptySortedSet(), List.of());
        }

        public Apply pruning(Set<String> fleets) {
            return new Apply(machines, replace, new TreeSet<>(fleets), pools);
        }

        public Apply replacing(Set<String> names) {
            return new Apply(machines, new TreeSet<>(names), prune, pools);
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

    /** Without a {@code count}, the pool keeps the one that it has. */
    record WantedPool(
            String name,
            String fleet,
            @Nullable Integer count,
            PoolSpec spec,
            PoolLimits limits,
            @Nullable String caution) {}

    /** With a {@code uid}, it is refused if the name now belongs to another machine. So are the others that take one. */
    record Retry(
            String name,
            @Nullable String uid,
            @Added("`retry --adopt`") @Nullable String adopt) implements Request {

        public Retry(String name, @Nullable String uid) {
            this(name, uid, null);
        }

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

    record Power(String name, @Nullable String uid, PowerAction action) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Extend(String name, @Nullable String uid, Duration by) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Ready(String name, @Nullable String uid, boolean ready) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** With {@code force}, the record is dropped even if the cloud cannot take the marks off. */
    record Forget(String name, @Nullable String uid, boolean force) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A kept volume of the machine {@code name}. */
    record DestroyVolume(String name, String volume) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Scale(String pool, int count) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Rollout(String pool, RolloutAction action) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Takes an available member out of the pool. It gets the {@code labels} besides its own, and the {@code ttl} counts from now. */
    record Claim(
            String pool,
            Map<String, String> labels,
            @Nullable Duration ttl) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record DestroyPool(String pool) implements Request {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
