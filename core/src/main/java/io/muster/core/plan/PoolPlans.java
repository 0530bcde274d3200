package io.muster.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.muster.core.api.PoolPlan;
import io.muster.core.api.ProblemException;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.pool.Pool;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.wishes.MemberWishes;
import io.muster.core.wishes.PoolWishes;
import io.muster.core.wishes.WishWriter;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The pools' part of a plan. */
final class PoolPlans {
    private final Request.Apply request;
    private final Planner.Situation situation;
    private final Instant now;
    private final Map<Optional<String>, List<Journal>> numbered;
    private final List<PoolChange> changes;

    PoolPlans(Request.Apply request, Planner.Situation situation, Instant now) {
        this.request = request;
        this.situation = situation;
        this.now = now;
        numbered = situation.journals().values().stream()
                .filter(journal -> !PoolNames.isKey(journal.name()))
                .collect(groupingBy(journal -> PoolNames.poolFor(journal.name())));
        changes = request.pools().stream()
                .map(wanted -> {
                    String key = PoolNames.key(wanted.name());
                    return PoolChange.of(
                            situation.journals().getOrDefault(key, Journal.empty(key)),
                            numberedLike(wanted.name()),
                            wanted,
                            now);
                })
                .toList();
    }

    Stream<MachineSpec> specs() {
        return changes.stream().flatMap(change -> change.specs().stream());
    }

    /** Machines that the file does not name, and that are its pools' all the same. */
    Stream<String> takenIn() {
        return changes.stream().flatMap(change -> change.takesIn().stream());
    }

    /** It can be called once, after the file's machines have taken their room. */
    List<PoolPlan> plans(Function<String, Placer> placers) {
        Set<String> listed =
                request.pools().stream().map(Request.WantedPool::name).collect(toSet());
        Stream<PoolPlan> others = situation.journals().values().stream()
                .flatMap(journal -> Stream.ofNullable(journal.expected().pool()))
                .filter(pool -> !pool.destroy()
                        && !listed.contains(pool.name())
                        && situation.fleets().contains(pool.fleet()))
                .sorted(Comparator.comparing(Pool::name))
                .map(this::unlisted);
        Stream<PoolPlan> own = changes.stream()
                .map(change ->
                        change.after() == null ? refused(change) : new PoolForecast(change, placers, now).plan());
        return Stream.concat(own, others).toList();
    }

    /** A pool that has the name in another fleet is not the file's, and its count is not told. */
    private static PoolPlan refused(PoolChange change) {
        Request.WantedPool wanted = change.wanted();
        Integer count = Optional.ofNullable(change.before())
                .filter(pool -> pool.fleet().equals(wanted.fleet()))
                .map(Pool::count)
                .orElse(null);
        return PoolPlan.of(
                wanted.name(), wanted.fleet(), PoolPlan.Action.REFUSE, count, 0, List.of(), change.refusal());
    }

    private PoolPlan unlisted(Pool pool) {
        if (!request.prune().contains(pool.fleet())) {
            return PoolPlan.of(pool.name(), pool.fleet(), PoolPlan.Action.UNLISTED, pool.count(), 0, List.of(), null);
        }
        WishWriter writer = Change.writer(now);
        try {
            new PoolWishes(writer).destroy(requireNonNull(situation.journals().get(PoolNames.key(pool.name()))));
            List<Machine> going = numberedLike(pool.name()).stream()
                    .filter(journal -> new MemberWishes(writer)
                            .destroyIfIn(journal, pool.name())
                            .filter(entry -> entry.receipt().changed())
                            .isPresent())
                    .map(journal -> requireNonNull(journal.expected().machine()))
                    .toList();
            return PoolPlan.of(
                    pool.name(),
                    pool.fleet(),
                    PoolPlan.Action.DESTROY,
                    pool.count(),
                    going.size(),
                    PoolForecast.volumesOfEach(going.stream()),
                    null);
        } catch (ProblemException refused) {
            return PoolPlan.of(
                    pool.name(),
                    pool.fleet(),
                    PoolPlan.Action.REFUSE,
                    pool.count(),
                    0,
                    List.of(),
                    refused.problem().detail());
        }
    }

    private List<Journal> numberedLike(String pool) {
        return numbered.getOrDefault(Optional.of(pool), List.of());
    }
}
