package io.muster.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolPlan;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Warning;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Member;
import io.muster.core.reconcile.Prospects;
import io.muster.core.spec.MachineSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts what a change does to a pool's members, and finds the new ones their places as a provisioner would. */
final class PoolForecast {
    private final PoolChange change;
    private final Pool pool;
    private final Function<String, Placer> placers;
    private final List<Member> removed;
    private final List<Member> replaced;
    private final List<Member> kept;
    private final List<Warning> warnings = new ArrayList<>();
    private final Map<String, Integer> accounts = new TreeMap<>();

    /** The worst that any new member would meet. */
    private @Nullable Forecast worst;

    PoolForecast(PoolChange change, Function<String, Placer> placers, Instant now) {
        this.change = change;
        this.placers = placers;
        pool = requireNonNull(change.after());
        Prospects prospects = Prospects.of(pool, change.members(), now);
        removed = prospects.removed();
        replaced = prospects.replaced();
        kept = prospects.kept();
        if (!prospects.sparedOutdated().isEmpty()) {
            warnings.add(new Warning(
                    Warning.OUTDATED,
                    prospects.sparedOutdated().size()
                            + " of its members would stay outdated, since they are protected."));
        }
    }

    /** It can be called once. */
    PoolPlan plan() {
        int adds = Math.max(0, pool.count() - (change.members().size() - removed.size()));
        for (int i = 0; i < adds; i++) {
            place().ifPresent(account -> accounts.merge(account, 1, Integer::sum));
        }
        int surge = Math.min(replaced.size(), pool.ceiling() - pool.count());
        Boolean surgeFits = replaced.isEmpty() ? null : placeRoll(surge);
        change.specs()
                .forEach(spec -> warnings.addAll(placers.apply(spec.account()).unresolved(spec)));
        Optional.ofNullable(change.wanted().caution())
                .ifPresent(text -> warnings.add(new Warning(Plan.SUSPICIOUS, text)));
        if (!pool.mayRoll() && !replaced.isEmpty()) {
            warnings.add(new Warning(
                    Warning.OUTDATED,
                    "It is " + (pool.paused() ? "paused" : "braked") + ", and rolls only after `muster rollout resume "
                            + pool.name() + "`."));
        }
        ErrorStatus error = worst == null ? null : worst.error();
        Pool before = change.before();
        return new PoolPlan(
                pool.name(),
                pool.fleet(),
                action(),
                worst == null ? null : worst.action(),
                before == null ? null : before.count(),
                pool.count(),
                change.differences(),
                adds,
                removed.size(),
                replaced.size(),
                (int) kept.stream()
                        .filter(member -> Prospects.followsInPlace(pool, member))
                        .count(),
                change.takesIn(),
                surge,
                surgeFits,
                accounts,
                Stream.concat(removed.stream(), replaced.stream())
                        .limit(1)
                        .flatMap(member -> VolumeFates.ifDestroyed(member.machine()).stream())
                        .toList(),
                warnings.stream()
                        .filter(warning -> error == null || !warning.message().equals(error.message()))
                        .distinct()
                        .toList(),
                error,
                worst == null ? null : worst.hold(),
                null);
    }

    private PoolPlan.Action action() {
        Pool before = change.before();
        if (before == null) {
            return PoolPlan.Action.CREATE;
        }
        if (!replaced.isEmpty()) {
            return PoolPlan.Action.ROLL;
        }
        return before.revision() == pool.revision() && change.takesIn().isEmpty()
                ? PoolPlan.Action.KEEP
                : PoolPlan.Action.UPDATE;
    }

    /** Whether the surge fits. If it does not, the roll can still go on by removing an old member first, or in an entry of the overflow. */
    private @Nullable Boolean placeRoll(int surge) {
        MachineSpec spec = pool.template().spec().first();
        Placer placer = placers.apply(spec.account());
        List<Forecast> tried =
                IntStream.range(0, surge).mapToObj(any -> placer.place(spec)).toList();
        boolean fits = tried.stream().noneMatch(PoolForecast::lacksRoom);
        if (surge == 0 || lacksRoom(tried.get(0))) {
            if (pool.floor() < pool.count()) {
                Optional.ofNullable(replaced.get(0).machine().attempt())
                        .ifPresent(placers.apply(replaced.get(0).machine().account())::giveBack);
            }
            Optional<String> unused = place();
        } else {
            note(tried.get(0));
        }
        return (surge == 0 || (fits && !placer.hasFigures())) ? null : fits;
    }

    /** The account that one more member would end up in. Empty if it would wait or fail. */
    private Optional<String> place() {
        Forecast first = null;
        for (MachineSpec spec : change.specs()) {
            Forecast forecast = placers.apply(spec.account()).place(spec);
            if (!overflows(forecast)) {
                note(forecast);
                return Optional.of(spec.account()).filter(any -> forecast.action() == Plan.Action.CREATE);
            }
            first = requireNonNullElse(first, forecast);
        }
        note(requireNonNull(first));
        return Optional.empty();
    }

    private void note(Forecast forecast) {
        forecast.warnings().stream()
                .filter(warning -> !warnings.contains(warning))
                .forEach(warnings::add);
        if (worst == null
                || worst.action() == Plan.Action.CREATE
                || (forecast.action() == Plan.Action.FAIL && worst.action() != Plan.Action.FAIL)) {
            worst = forecast;
        }
    }

    private static boolean lacksRoom(Forecast forecast) {
        return waitsFor(forecast, Category.QUOTA, Category.CAPACITY);
    }

    private static boolean overflows(Forecast forecast) {
        return lacksRoom(forecast) || waitsFor(forecast, Category.CREDENTIALS);
    }

    private static boolean waitsFor(Forecast forecast, Category... categories) {
        return forecast.action() == Plan.Action.WAIT
                && forecast.error() != null
                && List.of(categories).contains(forecast.error().category());
    }
}
