package io.muster.core.reconcile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.PoolStatus.State;
import io.muster.core.api.Warnings;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Obstacle;
import io.muster.core.lifecycle.Stage;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Member.Condition;
import io.muster.core.spec.PoolLimits;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the one thing that says most about why a pool's members are not yet as it wants them. */
record PendingWork(Reconciler.Decision decision, List<Member> members, Instant now) {
    private static final int NAMES_SHOWN = 3;

    Outlook outlook() {
        return healingHeld()
                .or(this::moving)
                .or(this::onTheirWay)
                .or(this::changingInPlace)
                .or(this::held)
                .or(this::down)
                .or(this::blockedRoll)
                .orElseGet(this::steady);
    }

    private Optional<Outlook> healingHeld() {
        PoolLimits.Healing healing = pool().limits().heal();
        List<Member> down = those(member -> member.is(Condition.DOWN));
        return healing == null || pool().healsFrom() != null || pool().destroy()
                ? Optional.empty()
                : Optional.of(new Outlook(
                        State.WAITING,
                        down.size() + " members are unavailable, and it heals at most "
                                + healing.mostAtOnce(pool().count())
                                + " at once, so this looks like an outage and it replaces none ("
                                + down.get(0).name() + " " + down.get(0).trouble()
                                + "). It goes on once they are back; `muster retry --pool " + pool().name()
                                + "` replaces them now.",
                        errorOf(down.get(0))));
    }

    private Optional<Outlook> moving() {
        return decision.moves().stream()
                .findFirst()
                .map(move -> busy((move.member() == null
                                ? "Adding a member"
                                : "About to change " + move.member().name())
                        + ", since " + move.rule().because() + "."));
    }

    private Optional<Outlook> onTheirWay() {
        List<Member> coming =
                those(member -> member.is(Condition.COMING) && member.held().isEmpty());
        List<Member> leaving =
                those(member -> member.is(Condition.LEAVING) && member.held().isEmpty());
        if (coming.isEmpty() && leaving.isEmpty()) {
            return Optional.empty();
        }
        List<Member> awaited = coming.isEmpty() ? leaving : coming;
        String goal = coming.isEmpty() ? "be deleted" : coming.get(0).spec().ready() == null ? "run" : "be ready";
        // An error that is still being retried is the reason for a long wait.
        ErrorStatus error = awaited.stream()
                .map(PendingWork::errorOf)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return Optional.of(new Outlook(busyState(), "Waiting for " + names(awaited) + " to " + goal + ".", error));
    }

    private Optional<Outlook> changingInPlace() {
        List<Member> changing = those(member -> member.is(Condition.AVAILABLE)
                && failedChange(member).isEmpty()
                && !member.isUnobserved()
                && (member.machine().isIn(Stage.ADJUSTING::equals)
                        || requireNonNull(member.machine().attempt()).hasWarning(Warning.NOT_UPDATED)
                        || !requireNonNull(member.machine().attempt())
                                .labels()
                                .equals(member.spec().labels())));
        return changing.isEmpty()
                ? Optional.empty()
                : Optional.of(new Outlook(
                        State.ROLLING, "Waiting for " + names(changing) + " to be changed in place.", null));
    }

    private Optional<Outlook> held() {
        List<Member> all = those(member -> member.held().isPresent() && !member.is(Condition.STOPPED));
        if (all.isEmpty()) {
            return Optional.empty();
        }
        Member first = all.get(0);
        Hold hold = requireNonNull(first.held().orElseThrow().hold());
        List<Member> alike = all.stream()
                .filter(member -> hold.equals(member.held().orElseThrow().hold()))
                .toList();
        ErrorStatus error = requireNonNull(errorOf(first));
        String overflow = Optional.of(pool().template())
                .filter(own -> first.entryIn(own).isPresent())
                .flatMap(own -> Overflow.dueAt(pool(), own, first))
                .map(at -> " Otherwise " + first.name() + " moves to the next entry at " + written(at) + ".")
                .orElse("");
        boolean holdsSurge =
                isRolling() && !pool().limits().keepsNames() && first.isHeldFor(Hold.Kind.QUOTA, Hold.Kind.CAPACITY);
        String surge = holdsSurge
                ? " A higher `maxUnavailable` would let the roll make room by removing an old member first."
                : "";
        return Optional.of(new Outlook(
                State.WAITING,
                names(alike) + (alike.size() == 1 ? " waits" : " wait") + " in hold " + hold.id() + ". "
                        + error.advice() + surge + overflow,
                error));
    }

    private Optional<Outlook> down() {
        return those(member -> member.is(Condition.DOWN) || member.is(Condition.ENDED) || member.is(Condition.FAILED))
                .stream()
                .findFirst()
                .map(member -> {
                    String retry = "`muster retry " + member.name() + "`";
                    String fate;
                    if (Roster.isProtected(pool(), member)) {
                        fate = "It is protected, so the pool leaves it alone: mend it, or " + retry + ".";
                    } else if (pool().limits().heal() == null) {
                        fate = "The pool does not heal; " + retry + " replaces it.";
                    } else if (member.isUnobserved()) {
                        fate = "Its account cannot be observed, so it is not replaced until that answers again.";
                    } else if (pool().safest().isEmpty()) {
                        fate = "No spec works to replace it with.";
                    } else {
                        fate = "It is replaced at " + written(Reconciler.healsAt(pool(), member))
                                + " unless it recovers, or now by " + retry + ".";
                    }
                    return new Outlook(
                            State.WAITING, member.name() + " " + member.trouble() + ". " + fate, errorOf(member));
                });
    }

    private Optional<Outlook> blockedRoll() {
        List<Member> stopped = those(member -> member.is(Condition.STOPPED));
        if (pool().destroy()) {
            return Optional.of(new Outlook(
                    State.WAITING, "It cannot remove " + names(members) + " while `protect` is set.", null));
        }
        return !isRolling()
                ? Optional.empty()
                : Optional.of(new Outlook(
                        State.WAITING,
                        "The roll must leave " + pool().floor() + " members available, and cannot"
                                + (stopped.isEmpty()
                                        ? ". Raise"
                                        : " with " + names(stopped) + " stopped. Use `muster start`, or raise")
                                + " `maxUnavailable`.",
                        null));
    }

    private Outlook steady() {
        List<Member> stopped = those(member -> member.is(Condition.STOPPED));
        List<Member> outdated = those(member -> Roster.isOutdated(pool(), member, now));
        String why = (members.size() - stopped.size()) + " of " + pool().count() + " available."
                + (stopped.isEmpty() ? "" : " Stopped by command: " + names(stopped) + ".")
                + (outdated.isEmpty() ? "" : " Outdated, and kept because of `protect`: " + names(outdated) + ".")
                + (members.size() > pool().count()
                        ? " It has more members than that, and those that are left are protected."
                        : "");
        Optional<Member> unchanged =
                those(member -> failedChange(member).isPresent()).stream().findFirst();
        return new Outlook(
                State.STEADY,
                why
                        + unchanged
                                .map(member -> " " + member.name() + ": "
                                        + failedChange(member).orElseThrow().message())
                                .orElse(""),
                unchanged.map(PendingWork::errorOf).orElse(null));
    }

    private Outlook busy(String why) {
        return new Outlook(busyState(), why, null);
    }

    /** A roll lasts until its last old member is deleted, and its last new one is available. */
    private State busyState() {
        boolean endsRoll = members.stream()
                .anyMatch(member -> member.is(Condition.LEAVING)
                        ? Roster.isOutdated(pool(), member, now)
                        : member.is(Condition.COMING)
                                && pool().previous() != null
                                && !pool().trial().finished());
        return isRolling() || (pool().mayRoll() && endsRoll) ? State.ROLLING : State.SCALING;
    }

    private boolean isRolling() {
        return pool().mayRoll()
                && members.stream()
                        .anyMatch(member -> !member.is(Condition.LEAVING)
                                && Roster.isOutdated(pool(), member, now)
                                && !Roster.isProtected(pool(), member));
    }

    private List<Member> those(Predicate<Member> which) {
        return members.stream().filter(which).toList();
    }

    private Pool pool() {
        return decision.pool();
    }

    private static @Nullable ErrorStatus errorOf(Member member) {
        return ErrorStatus.of(
                member.held().map(Obstacle::trouble).orElse(member.machine().shownTrouble()));
    }

    private static Optional<Warning> failedChange(Member member) {
        return Warnings.failedChange(member.machine())
                .or(() -> Stream.ofNullable(member.machine().attempt())
                        .flatMap(attempt -> attempt.warnings().stream())
                        .filter(warning ->
                                warning.kind().equals(Warning.NOT_UPDATED) && !warning.equals(Warning.LABELS_BEING_SET))
                        .findFirst());
    }

    private static String names(List<Member> some) {
        String shown = some.stream().limit(NAMES_SHOWN).map(Member::name).collect(joining(", "));
        return some.size() > NAMES_SHOWN ? shown + " and " + (some.size() - NAMES_SHOWN) + " more" : shown;
    }

    private static Instant written(Instant at) {
        return at.truncatedTo(ChronoUnit.SECONDS);
    }
}
