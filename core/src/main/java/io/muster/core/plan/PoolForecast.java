package io.muster.core.plan;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolPlan;
import io.muster.core.event.PoolFact;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Machine;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts what a change does to a pool's members, and says how the new ones would fare. */
final class PoolForecast {
    private final PoolChange change;
    private final Pool pool;
    private final PoolPlacer placer;
    private final Prospects prospects;

    /** How many members stay above its count, or if it is negative, how many it is short of. */
    private final int excess;

    PoolForecast(PoolChange change, Function<String, Placer> placers, Instant now) {
        this.change = change;
        pool = requireNonNull(change.after());
        placer = new PoolPlacer(placers);
        prospects = Prospects.of(pool, change.members(), now);
        excess = change.members().size() - prospects.removed().size() - pool.count();
    }

    /** It can be called once. */
    PoolPlan plan() {
        List<Member> replaced = prospects.replaced();
        List<MachineSpec> entries = change.entriesOfAdded();
        int adds = entries.isEmpty() ? 0 : Math.max(0, -excess);
        int surge = Math.min(replaced.size(), pool.ceiling() - pool.count());

        prospects.removed().forEach(placer::giveBack);
        Map<String, Integer> accounts = entries.isEmpty() ? Map.of() : placeMissing(entries, adds);
        Boolean surgeFits = replaced.isEmpty() ? null : placer.roll(pool, replaced, surge);
        change.specs().forEach(placer::checkNames);

        Optional<Forecast> worst =
                placer.worst().filter(forecast -> !pool.isBraked() || forecast.action() == Plan.Action.FAIL);
        ErrorStatus error = worst.isPresent() ? worst.get().error() : errorThatBraked();
        Pool before = change.before();
        return new PoolPlan(
                pool.name(),
                pool.fleet(),
                action(),
                pool.isBraked() ? Plan.Action.FAIL : worst.map(Forecast::action).orElse(null),
                before == null ? null : before.count(),
                pool.count(),
                change.differences(),
                adds,
                prospects.removed().size(),
                replaced.size(),
                (int) prospects.kept().stream()
                        .filter(member -> Prospects.followsInPlace(pool, member))
                        .count(),
                change.takesIn(),
                surge,
                surgeFits,
                accounts,
                volumes(),
                Stream.concat(placer.warnings().stream(), ownWarnings().stream())
                        .filter(warning -> error == null || !warning.message().equals(error.message()))
                        .toList(),
                error,
                worst.map(Forecast::hold).orElse(null),
                null);
    }

    /** The volumes that go or stay with each of these members. One that has no instance yet would show none. */
    static List<Plan.VolumeFate> volumesOfEach(Stream<Machine> going) {
        return going.map(VolumeFates::ifDestroyed)
                .filter(fates -> !fates.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Members that are still waiting for an instance come before the added ones, of which each account's share is returned. */
    private Map<String, Integer> placeMissing(List<MachineSpec> entries, int adds) {
        prospects.kept().stream()
                .filter(member ->
                        member.is(Member.Condition.COMING) && member.machine().attempt() == null)
                .forEach(any -> placer.place(entries));
        Map<String, Integer> accounts = new TreeMap<>();
        for (int i = 0; i < adds; i++) {
            placer.place(entries).ifPresent(account -> accounts.merge(account, 1, Integer::sum));
        }
        return accounts;
    }

    private PoolPlan.Action action() {
        Pool before = change.before();
        if (before == null) {
            return PoolPlan.Action.CREATE;
        }
        if (!prospects.replaced().isEmpty()) {
            return PoolPlan.Action.ROLL;
        }
        return before.revision() == pool.revision() && change.takesIn().isEmpty()
                ? PoolPlan.Action.KEEP
                : PoolPlan.Action.UPDATE;
    }

    private List<Plan.VolumeFate> volumes() {
        return volumesOfEach(Stream.concat(prospects.removed().stream(), prospects.replaced().stream())
                        .map(Member::machine))
                .stream()
                .map(volume -> goesToSuccessor(volume)
                        ? new Plan.VolumeFate(volume.name(), volume.sizeGb(), Plan.Fate.ATTACHED)
                        : volume)
                .toList();
    }

    private boolean goesToSuccessor(Plan.VolumeFate volume) {
        return prospects.removed().isEmpty()
                && volume.fate() == Plan.Fate.KEPT
                && Optional.ofNullable(volume.name())
                        .flatMap(pool.template().spec().first()::keptVolume)
                        .isPresent();
    }

    /** Null too if no cloud refused the member, as when it was not ready in time. */
    private @Nullable ErrorStatus errorThatBraked() {
        PoolFact.MemberFailed last = pool.isBraked() ? pool.trial().lastFailure() : null;
        return last == null || last.error() == null || last.diagnosis() == null
                ? null
                : ErrorStatus.of(last.error(), last.diagnosis());
    }

    private List<Warning> ownWarnings() {
        List<Warning> warnings = new ArrayList<>();
        String resume = "`muster rollout resume " + pool.name() + "`";
        if (pool.isBraked()) {
            warnings.add(new Warning(
                    PoolPlan.BRAKED,
                    "It is braked, and the same spec does not start it again: change that, or " + resume + "."));
        } else if (pool.paused() && !prospects.replaced().isEmpty()) {
            warnings.add(new Warning(Warning.OUTDATED, "It is paused, and rolls only after " + resume + "."));
        }
        if (!prospects.sparedOutdated().isEmpty()) {
            warnings.add(new Warning(
                    Warning.OUTDATED,
                    "`protect` would keep " + prospects.sparedOutdated().size() + " of its members outdated."));
        }
        if (excess > 0) {
            warnings.add(new Warning(
                    Plan.SUSPICIOUS, "`protect` would keep it at " + (pool.count() + excess) + ", above its `count`."));
        }
        Optional.ofNullable(change.wanted().caution())
                .ifPresent(text -> warnings.add(new Warning(Plan.SUSPICIOUS, text)));
        return warnings;
    }
}
