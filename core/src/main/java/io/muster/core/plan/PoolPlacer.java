package io.muster.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Plan;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Member;
import io.muster.core.spec.MachineSpec;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds one pool's new members their places, entry by entry, and remembers the worst that any of them would meet. */
final class PoolPlacer {
    private final Function<String, Placer> placers;
    private final Set<Warning> warnings = new LinkedHashSet<>();
    private @Nullable Forecast worst;

    PoolPlacer(Function<String, Placer> placers) {
        this.placers = placers;
    }

    /** Empty if no member has been placed. */
    Optional<Forecast> worst() {
        return Optional.ofNullable(worst);
    }

    Set<Warning> warnings() {
        return warnings;
    }

    /** Warns of names that do not resolve, even in an entry that no member needs yet. */
    void checkNames(MachineSpec spec) {
        warnings.addAll(placer(spec).unresolved(spec));
    }

    /** The member is deleted, and others may have its room. */
    void giveBack(Member member) {
        running(member).ifPresent(placers.apply(member.machine().account())::giveBack);
    }

    /** The account that one more member would end up in. Empty if it would wait or fail. */
    Optional<String> place(List<MachineSpec> entries) {
        return place(entries, null);
    }

    /**
     * Follows a roll to its last member, since larger members, or another account, can run out of room halfway. A surge that does not fit
     * need not stop it: it can go on with fewer at a time, by removing an old member first, or in an entry of the overflow.
     *
     * @return whether the whole surge fits in the pool's first entry; null if there is none, or that is not known
     */
    @Nullable
    Boolean roll(Pool pool, List<Member> old, int surge) {
        List<MachineSpec> entries = pool.template().spec().entries();
        MachineSpec first = entries.get(0);
        List<Forecast> tried = IntStream.range(0, surge)
                .mapToObj(any -> placer(first).place(first))
                .toList();
        List<Forecast> started = tried.stream().filter(each -> !overflows(each)).toList();
        started.forEach(this::note);

        boolean mayRemoveFirst = pool.floor() < pool.count();
        int made = started.size();
        if (made == 0 && !mayRemoveFirst) {
            if (place(entries.subList(1, entries.size()), tried.get(0)).isEmpty()) {
                return fits(tried, first);
            }
            made = 1;
        }
        // Unless it may be removed first, the last old member is still there when its successor is made.
        old.subList(0, old.size() - (mayRemoveFirst ? 0 : 1)).forEach(this::giveBack);
        old.subList(0, old.size() - made).forEach(member -> placeInRoomOf(member, entries));
        return fits(tried, first);
    }

    private @Nullable Boolean fits(List<Forecast> surge, MachineSpec spec) {
        if (surge.stream().anyMatch(PoolPlacer::lacksRoom)) {
            return false;
        }
        boolean measured = !surge.isEmpty()
                && placer(spec).hasFigures()
                && surge.stream().allMatch(each -> each.action() == Plan.Action.CREATE);
        return measured ? true : null;
    }

    /** A cloud without figures, as one of bare metal is, does not show what a delete frees. That is taken to be enough for a member of the same size. */
    private void placeInRoomOf(Member old, List<MachineSpec> entries) {
        MachineSpec spec = entries.get(0);
        running(old)
                .filter(attempt -> !placer(spec).hasFigures() && asksForSameRoom(spec, old.spec()))
                .map(attempt -> placer(spec).placeOnOwnNode(spec, attempt.placement()))
                .filter(forecast -> forecast.action() == Plan.Action.CREATE)
                .ifPresentOrElse(this::note, () -> place(entries, null));
    }

    /** A member that no entry takes waits for its {@code firstObstacle}, which may be that of an entry before these. */
    private Optional<String> place(List<MachineSpec> entries, @Nullable Forecast firstObstacle) {
        Forecast obstacle = firstObstacle;
        for (MachineSpec spec : entries) {
            Forecast forecast = placer(spec).place(spec);
            if (!overflows(forecast)) {
                note(forecast);
                return Optional.of(spec.account()).filter(any -> forecast.action() == Plan.Action.CREATE);
            }
            obstacle = requireNonNullElse(obstacle, forecast);
        }
        note(requireNonNull(obstacle));
        return Optional.empty();
    }

    private void note(Forecast forecast) {
        warnings.addAll(forecast.warnings());
        if (worst == null
                || worst.action() == Plan.Action.CREATE
                || (forecast.action() == Plan.Action.FAIL && worst.action() != Plan.Action.FAIL)) {
            worst = forecast;
        }
    }

    private Placer placer(MachineSpec spec) {
        return placers.apply(spec.account());
    }

    private static Optional<Attempt> running(Member member) {
        return Optional.ofNullable(member.machine().attempt()).filter(any -> member.hasInstance() && !member.isLost());
    }

    private static boolean asksForSameRoom(MachineSpec spec, MachineSpec former) {
        return spec.account().equals(former.account())
                && spec.choices().sizes().equals(former.choices().sizes())
                && Objects.equals(spec.choices().hardware(), former.choices().hardware())
                && (spec.build().options().equals(former.build().options())
                        || spec.build()
                                .options()
                                .asksForSameNodeAs(former.build().options()));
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
