package io.muster.core.plan;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.ProblemException;
import io.muster.core.event.Cause;
import io.muster.core.lifecycle.Adjustment;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Request;
import io.muster.core.wishes.WishWriter;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the log alone says that an apply does to one name. It is worked out by the code that a real apply
 * goes through, so the two cannot disagree.
 *
 * @param before null if the name is free
 * @param after null if the request is refused
 */
record Change(
        Request.Wanted wanted,
        @Nullable Machine before,
        @Nullable Machine after,
        @Nullable String refusal) {

    enum Kind {
        REFUSED,
        /** It needs an instance, perhaps once the name's former one is gone. */
        NEW,
        /** It has failed, and this apply does not start it again. */
        FAILED,
        /** An attempt is open, and goes on. */
        UNDER_WAY,
        /** Its running instance is changed in place by its cloud's adapter. */
        REFITTED,
        RUNNING
    }

    static Change of(Journal journal, Request.Wanted wanted, boolean replace, Instant now) {
        WishWriter writer = writer(now);
        Machine known = journal.expected().machine();
        Machine before = known == null || known.phase().isOver() ? null : known;
        try {
            WishWriter.Entry entry = replace ? writer.replace(journal, wanted) : writer.apply(journal, wanted);
            return new Change(wanted, before, entry.journal().expected().machine(), null);
        } catch (ProblemException refused) {
            return new Change(wanted, before, null, refused.problem().detail());
        }
    }

    /** What it writes is never stored. */
    static WishWriter writer(Instant now) {
        return new WishWriter(new Cause("plan", null, null), "plan", () -> "plan", now);
    }

    Kind kind() {
        if (after == null) {
            return Kind.REFUSED;
        }
        if (after.order().ends()) {
            return Kind.NEW;
        }
        if (after.isIn(Stage::isInService)) {
            return after.isIn(Stage::isRefitting) ? Kind.REFITTED : Kind.RUNNING;
        }
        if (after.isIn(stage -> stage != Stage.CONDEMNED && stage != Stage.RELEASING && !stage.isLost())) {
            return Kind.UNDER_WAY;
        }
        if (after.isIn(Stage.LOST::equals) && after.phase() != Phase.FAILED) {
            // The loss has no verdict yet.
            return Kind.RUNNING;
        }
        Trouble setback = after.setback();
        return setback != null && setback.verdict() instanceof Verdict.Abandon ? Kind.FAILED : Kind.NEW;
    }

    /** As it would be applied: with the secrets that the file masks. */
    MachineSpec spec() {
        return after == null ? wanted.spec() : after.latestOrder().spec();
    }

    /** The spec, narrowed to the zone of the kept volumes that it would get. */
    MachineSpec placeable() {
        return after == null || after.volumes().isEmpty() ? spec() : spec().with(after.choicesFor(spec()));
    }

    /** The account that the machine ends up in. An instance that is kept stays where it is. */
    String account() {
        return kind() == Kind.RUNNING || kind() == Kind.UNDER_WAY
                ? requireNonNull(after).account()
                : spec().account();
    }

    boolean replaces() {
        return before != null
                && after != null
                && !before.order().ends()
                && after.order().destroy();
    }

    /** The name's present attempt, whether it stays or goes. */
    Optional<Attempt> attempt() {
        return Optional.ofNullable(before).map(Machine::attempt);
    }

    /** An attempt that is deleted before the new one starts in the same account, and so makes room for it. */
    Optional<Attempt> outgoing() {
        return attempt()
                .filter(attempt -> kind() == Kind.NEW
                        && !attempt.stage().isLost()
                        && attempt.stage() != Stage.RELEASING
                        && requireNonNull(before).account().equals(account()));
    }

    /** Whether the node that the outgoing attempt hands back is one that the new spec asks for. */
    boolean inheritsNode() {
        if (outgoing().isEmpty()) {
            return false;
        }
        MachineSpec former = requireNonNull(before).activeSpec();
        return Objects.equals(spec().choices().hardware(), former.choices().hardware())
                && spec().build().options().asksForSameNodeAs(former.build().options());
    }

    boolean namesNode() {
        return spec().build().options().namesNode();
    }

    List<String> outdatedKeys() {
        Attempt kept = after == null || kind() == Kind.NEW || kind() == Kind.REFITTED ? null : after.attempt();
        return kept == null || kind() == Kind.FAILED
                ? List.of()
                : requireNonNull(after).outdatedKeys();
    }

    /** Whether the spec's names matter: now, or at the rebuild that an outdated machine is waiting for. */
    boolean needsLookups() {
        return kind() == Kind.NEW
                || kind() == Kind.REFITTED
                || (spec().adopt() == null && (setsGroups() || !outdatedKeys().isEmpty()));
    }

    boolean setsGroups() {
        return after != null
                && after.isIn(Stage.ADJUSTING::equals)
                && Adjustment.of(after).setsGroups();
    }

    /** The fleet keys that differ from the spec which was last applied. */
    List<FleetEntries.Difference> differences() {
        return before == null
                        || before.latestOrder().ends()
                        || before.latestOrder().spec().equals(spec())
                ? List.of()
                : FleetEntries.between(before.latestOrder().spec(), spec());
    }
}
