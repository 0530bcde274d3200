package io.muster.core.plan;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.ProblemException;
import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Member;
import io.muster.core.reconcile.PoolStatuses;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PoolEntries;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.wishes.MemberWishes;
import io.muster.core.wishes.PoolWishes;
import io.muster.core.wishes.WishWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the log alone says that an apply does to one pool. It is worked out by the code that a real apply goes through.
 *
 * @param before null if there is none
 * @param after null if the request is refused
 * @param members those that stay, or are yet to be scaled away, with the machines that it takes in
 */
record PoolChange(
        Request.WantedPool wanted,
        @Nullable Pool before,
        @Nullable Pool after,
        List<Member> members,
        List<String> takesIn,
        @Nullable String refusal) {

    /** {@code numbered} has the journals of all the names that could be its members'. */
    static PoolChange of(Journal own, List<Journal> numbered, Request.WantedPool wanted, Instant now) {
        WishWriter writer = Change.writer(now);
        Pool known = own.expected().pool();
        Pool before = known == null || known.destroy() ? null : known;
        try {
            Pool after = requireNonNull(new PoolWishes(writer)
                    .apply(own, wanted)
                    .journal()
                    .expected()
                    .pool());
            List<String> takesIn = new ArrayList<>();
            List<Journal> journals = new ArrayList<>();
            for (Journal journal : numbered) {
                Optional<WishWriter.Entry> joined = new MemberWishes(writer).takeIn(journal, wanted, known);
                joined.ifPresent(any -> takesIn.add(journal.name()));
                journals.add(
                        joined.map(WishWriter.Entry::journal).orElse(journal).expected());
            }
            takesIn.sort(Comparator.comparingInt(PoolNames::numberOf));
            List<Member> members = PoolStatuses.members(after, journals).stream()
                    .filter(member -> !member.is(Member.Condition.LEAVING))
                    .toList();
            return new PoolChange(wanted, before, after, members, takesIn, null);
        } catch (ProblemException refused) {
            return new PoolChange(
                    wanted,
                    before,
                    null,
                    List.of(),
                    List.of(),
                    refused.problem().detail());
        }
    }

    /** Those whose names must be looked up: any of them may be needed at any time. */
    List<MachineSpec> specs() {
        return after == null
                ? List.of()
                : Stream.concat(after.template().spec().entries().stream(), entriesOfAdded().stream())
                        .distinct()
                        .toList();
    }

    /** What a member that it is short of is made from. A braked pool takes the last spec that worked, and with none, makes nothing. */
    List<MachineSpec> entriesOfAdded() {
        return Optional.ofNullable(after)
                .flatMap(pool -> pool.isBraked() ? pool.fallback() : Optional.of(pool.template()))
                .map(template -> template.spec().entries())
                .orElse(List.of());
    }

    List<FleetEntries.Difference> differences() {
        return before == null || after == null
                ? List.of()
                : PoolEntries.between(
                        before.template().spec(),
                        before.limits(),
                        after.template().spec(),
                        after.limits());
    }
}
