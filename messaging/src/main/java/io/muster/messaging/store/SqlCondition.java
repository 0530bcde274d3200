package io.muster.messaging.store;

import static java.util.stream.Collectors.joining;

import io.muster.core.access.NamePatterns;
import io.muster.core.api.MachineFilter;
import io.muster.core.lifecycle.Phase;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A {@code where} clause on a listing, with its parameters. */
public record SqlCondition(String sql, List<Object> parameters) {
    public static final SqlCondition ALL = new SqlCondition("true", List.of());

    /** Leaves out the machines that are destroyed or forgotten. It fits the headcount too. */
    public static final String NOT_OVER = Stream.of(Phase.values())
            .filter(Phase::isOver)
            .map(phase -> "'" + phase.id() + "'")
            .collect(joining(", ", "phase not in (", ")"));

    public static SqlCondition of(MachineFilter filter) {
        return ALL.andAny("name = any (?)", filter.names())
                .andAny("fleet = any (?)", filter.fleets())
                .andAny("account = any (?)", filter.accounts())
                .andAny(
                        "phase = any (?)",
                        filter.phases().stream().map(Phase::id).toList())
                .andAny("labels @> ?::text[]", filter.labels())
                .andAny("hold = any (?)", filter.holds())
                .andAny("pool = any (?)", filter.pools());
    }

    public SqlCondition and(String condition, Object... values) {
        return new SqlCondition(sql + " and " + condition, List.of(with(values)));
    }

    /** The parameters, followed by those of the rest of the statement. */
    public Object[] with(Object... more) {
        return Stream.concat(parameters.stream(), Stream.of(more)).toArray();
    }

    /** An empty collection of values allows any. */
    public SqlCondition andAny(String condition, Collection<String> values) {
        return values.isEmpty() ? this : and(condition, Database.column(values));
    }

    /** For a table whose rows name their fleet. */
    public SqlCondition within(NamePatterns fleets) {
        return fleets.isAll() ? this : and("fleet like any (?)", Database.column(fleets.forLike()));
    }
}
