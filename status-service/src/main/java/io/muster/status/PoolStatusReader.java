package io.muster.status;

import io.muster.core.api.AppliedSpec;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.ProblemException;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.Names;
import io.muster.core.spec.PoolEntries;
import io.muster.core.spec.PoolNames;
import io.muster.engine.status.PoolPublisher;
import io.muster.engine.store.Journals;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import io.muster.web.Query;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads pools as the journals have them now. A saved status is used only where it is known to be that. All methods need a transaction. */
@Singleton
public class PoolStatusReader {
    private static final String NOT_DESTROYED = "(due or state <> 'destroyed')";

    private final PostgresPoolListing listing;
    private final Journals journals;
    private final VisibleFleets visible;
    private final InstantSource clock;

    /** A pool's journal, and those of its members. */
    public record WithMembers(Journal journal, Collection<Journal> members) {}

    PoolStatusReader(PostgresPoolListing listing, Journals journals, InstantSource clock, VisibleFleets visible) {
        this.visible = visible;
        this.listing = listing;
        this.journals = journals;
        this.clock = clock;
    }

    PoolStatus status(String name) {
        return workOut(journal(name)).orElseThrow();
    }

    /** The journal has a pool. */
    public WithMembers withMembers(String name) {
        return new WithMembers(
                journal(name),
                journals.read(listing.members().of(name, false)).values().stream()
                        .filter(member -> member.machine() != null
                                && visible.get()
                                        .contains(member.machine().order().fleet()))
                        .toList());
    }

    /** Takes {@code name}, {@code fleet} and {@code cursor} from the query. A page can be short, if a pool has only just come or changed. */
    public PoolStatus.Page page(Query query, int limit, boolean withDestroyed) {
        Found found = find(query, limit, withDestroyed);
        boolean byName = !query.all("name").isEmpty();
        Map<String, Journal> toWorkOut = journals.read(found.rows().stream()
                .filter(row -> byName || row.status() == null)
                .map(row -> PoolNames.key(row.name()))
                .toList());
        return new PoolStatus.Page(
                found.rows().stream()
                        .flatMap(row -> Optional.ofNullable(toWorkOut.get(PoolNames.key(row.name())))
                                .flatMap(this::workOut)
                                .or(() -> Optional.ofNullable(row.status()))
                                .stream())
                        .filter(pool -> isIn(query, pool.fleet())
                                && (withDestroyed || pool.state() != PoolStatus.State.DESTROYED))
                        .toList(),
                found.next());
    }

    /** As {@link #page}, for the pools whose destroy has not been asked for. */
    AppliedSpec.Page specs(Query query, int limit) {
        Found found = find(query, limit, false);
        List<String> keys =
                found.rows().stream().map(row -> PoolNames.key(row.name())).toList();
        return new AppliedSpec.Page(
                journals.read(keys).values().stream()
                        .flatMap(journal -> Stream.ofNullable(journal.pool()))
                        .filter(pool -> !pool.destroy() && isIn(query, pool.fleet()))
                        .map(pool -> new AppliedSpec(
                                pool.fleet(),
                                PoolEntries.of(
                                        pool.name(),
                                        pool.count(),
                                        pool.template().spec(),
                                        pool.limits())))
                        .toList(),
                found.next());
    }

    private record Found(
            List<PostgresPoolListing.Row> rows, @Nullable String next) {}

    /** The fleet and the state of a pool that is due are not known yet, so the caller must check those. */
    private Found find(Query query, int limit, boolean withDestroyed) {
        SqlCondition where = SqlCondition.ALL
                .and("name > ?", query.text("cursor"))
                .andAny("name = any (?)", query.all("name"))
                .andAny("(due or fleet = any (?))", query.all("fleet"));
        if (!visible.get().isAll()) {
            // Even the name of another team's pool must not become a cursor, so a pool that has no row yet is judged by
            // its journal.
            where = where.and(
                    "coalesce(fleet, (select state::json #>> '{pool,fleet}' from journal where journal.name = ? || pool.name)) like any (?)",
                    PoolNames.key(""),
                    Database.column(visible.get().forLike()));
        }
        List<PostgresPoolListing.Row> rows = listing.rows(withDestroyed ? where : where.and(NOT_DESTROYED), limit + 1);
        return rows.size() > limit
                ? new Found(rows.subList(0, limit), rows.get(limit - 1).name())
                : new Found(rows, null);
    }

    private Journal journal(String name) {
        return journals.read(Names.isValid(name) ? List.of(PoolNames.key(name)) : List.of()).values().stream()
                .filter(journal -> journal.pool() != null
                        && visible.get().contains(journal.pool().fleet()))
                .findFirst()
                .orElseThrow(() -> ProblemException.noPool(name));
    }

    private Optional<PoolStatus> workOut(Journal pool) {
        return PoolPublisher.statusOf(pool, journals, listing.members(), clock.instant());
    }

    private boolean isIn(Query query, String fleet) {
        Set<String> fleets = query.all("fleet");
        return visible.get().contains(fleet) && (fleets.isEmpty() || fleets.contains(fleet));
    }
}
