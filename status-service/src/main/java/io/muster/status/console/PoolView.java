package io.muster.status.console;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Statuses;
import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import io.muster.core.pool.Template;
import io.muster.core.reconcile.Member;
import io.muster.core.reconcile.PoolStatuses;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.PoolEntries;
import io.muster.core.spec.RequestReader;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pool's page shows. A command is offered where it would do something.
 *
 * @param takesCommands false once its destroy is asked for, and while its journal is frozen
 * @param rows the first few of a large pool's members, and for choice those that are not available
 */
public record PoolView(PoolStatus status, Pool pool, boolean takesCommands, List<Group> groups, List<Row> rows) {
    static final int ROWS_SHOWN = 100;

    /** The members in one account that have the spec of one revision. */
    public record Group(int revision, String account, int members, int available, int current) {}

    public record Row(MachineStatus machine, String condition, int revision, boolean current) {}

    private record Place(int revision, String account) {}

    /** The journal must have a pool. */
    static PoolView of(Journal ofPool, Collection<Journal> journals, Instant now) {
        Pool pool = requireNonNull(ofPool.pool());
        List<Member> members = PoolStatuses.members(pool, journals);
        Map<String, Journal> byName = journals.stream().collect(toMap(Journal::name, Function.identity()));
        List<Row> rows = members.stream()
                .sorted(Comparator.comparing(member -> member.is(Member.Condition.AVAILABLE)))
                .limit(ROWS_SHOWN)
                .sorted(Comparator.comparingInt(Member::number))
                .map(member -> new Row(
                        Statuses.of(requireNonNull(byName.get(member.name())), now)
                                .orElseThrow(),
                        member.condition().id(),
                        member.place().revision(),
                        PoolStatuses.isCurrent(pool, member, now)))
                .toList();
        return new PoolView(
                PoolStatuses.of(ofPool, journals, now).orElseThrow(),
                pool,
                !pool.destroy() && ofPool.frozen() == null,
                groups(pool, members, now),
                rows);
    }

    /** Null if there is nothing to go back to. */
    public @Nullable Template undoesTo() {
        Template previous = pool.previous();
        return previous == null || previous.asksForSameAs(pool.template()) ? null : previous;
    }

    /** The keys that an undo would change. Empty if it would only end a restart. */
    public String undoChanges() {
        return Stream.ofNullable(undoesTo())
                .flatMap(back ->
                        PoolEntries.between(pool.template().spec(), pool.limits(), back.spec(), pool.limits()).stream())
                .map(FleetEntries.Difference::key)
                .collect(joining(", "));
    }

    public int mostMembers() {
        return RequestReader.MAX_MACHINES;
    }

    /** The newest revision first. */
    private static List<Group> groups(Pool pool, List<Member> members, Instant now) {
        Comparator<Place> order =
                Comparator.comparingInt(Place::revision).reversed().thenComparing(Place::account);
        Map<Place, List<Member>> byPlace = members.stream()
                .collect(groupingBy(
                        member -> new Place(
                                member.place().revision(), member.machine().account()),
                        () -> new TreeMap<>(order),
                        toList()));
        return byPlace.entrySet().stream()
                .map(each -> new Group(
                        each.getKey().revision(),
                        each.getKey().account(),
                        each.getValue().size(),
                        count(each.getValue(), member -> member.is(Member.Condition.AVAILABLE)),
                        count(each.getValue(), member -> PoolStatuses.isCurrent(pool, member, now))))
                .toList();
    }

    private static int count(List<Member> members, Predicate<Member> which) {
        return (int) members.stream().filter(which).count();
    }
}
