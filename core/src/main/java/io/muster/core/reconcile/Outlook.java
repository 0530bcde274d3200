package io.muster.core.reconcile;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.PoolStatus.State;
import io.muster.core.event.PoolFact;
import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import io.muster.core.spec.PoolNames;
import io.muster.core.text.Texts;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pool's state, and in a sentence what it waits for and what would free it. Times are absolute, so the words stay true until an event. */
record Outlook(PoolStatus.State state, String why, @Nullable ErrorStatus error) {

    static Outlook frozenBy(Journal journal) {
        String whose = PoolNames.isKey(journal.name()) ? "the pool's" : journal.name() + "'s";
        return new Outlook(
                State.WAITING,
                "This release cannot read " + whose + " event " + journal.frozen()
                        + ", so the pool is left alone until Muster is upgraded.",
                null);
    }

    static Outlook of(Reconciler.Decision decision, List<Member> members, Instant now) {
        Pool pool = decision.pool();
        Outlook work = new PendingWork(decision, members, now).outlook();
        if (pool.destroy()) {
            return members.isEmpty()
                    ? new Outlook(State.DESTROYED, "It is destroyed, with no member left.", null)
                    : new Outlook(State.DESTROYING, work.why, work.error);
        }
        String besides = work.state == State.STEADY ? "" : " " + work.why;
        if (pool.isBraked()) {
            return braked(pool, besides);
        }
        if (pool.paused()) {
            return new Outlook(
                    State.PAUSED,
                    "Its rollout is paused until `muster rollout resume " + pool.name() + "`." + besides,
                    work.error);
        }
        return work;
    }

    private static Outlook braked(Pool pool, String besides) {
        PoolFact.MemberFailed last = requireNonNull(pool.trial().lastFailure());
        boolean hasOther =
                pool.lastGood().filter(good -> !good.equals(pool.template())).isPresent();
        String makes = pool.fallback()
                .map(good ->
                        "It keeps its members, and heals and scales with the spec of revision " + good.revision() + ".")
                .orElse("It makes no more machines.");
        String why = (pool.trial().failures() == 1
                        ? "New member " + last.member() + " "
                        : pool.trial().failures() + " new members in a row failed. The last, " + last.member() + ", ")
                + Texts.sentence(last.what()) + " " + makes
                + " Apply a corrected spec"
                + (hasOther ? ", go back with `muster rollout undo " + pool.name() + "`," : ",")
                + " or try again with `muster rollout resume " + pool.name() + "`." + besides;
        return new Outlook(
                State.BRAKED,
                why,
                last.error() == null || last.diagnosis() == null
                        ? null
                        : ErrorStatus.of(last.error(), last.diagnosis()));
    }
}
