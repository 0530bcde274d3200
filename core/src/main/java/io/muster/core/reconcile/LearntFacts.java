package io.muster.core.reconcile;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.PoolFact;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.pool.Pool;
import io.muster.core.pool.PoolFold;
import io.muster.core.pool.Trial;
import io.muster.core.spec.PoolLimits;
import io.muster.core.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What a pool learns from its members. It goes into the log, since the members that showed it will not be there for ever. */
public final class LearntFacts {
    private static final int LONGEST_REASON = 300;

    private final List<PoolFact> facts = new ArrayList<>();
    private final Instant now;
    private Pool pool;

    public LearntFacts(Pool pool, Instant now) {
        this.pool = pool;
        this.now = now;
    }

    /** With all that has been learnt so far. */
    public Pool pool() {
        return pool;
    }

    public List<PoolFact> facts() {
        return List.copyOf(facts);
    }

    void learnFrom(List<Member> members) {
        members.forEach(this::noteSuccess);
        members.stream().filter(member -> member.is(Member.Condition.FAILED)).forEachOrdered(this::noteFailure);
        Trial trial = pool.trial();
        if (trial.proven()
                && !trial.finished()
                && !pool.isBraked()
                && members.stream()
                        .allMatch(member -> member.entryIn(pool.template()).isPresent()
                                && member.servesSince().isPresent())) {
            note(new PoolFact.RolloutFinished());
        }
        PoolLimits.Healing healing = pool.limits().heal();
        boolean tooMany = healing != null
                && members.stream()
                                .filter(member -> member.is(Member.Condition.DOWN))
                                .count()
                        > healing.mostAtOnce(pool.count());
        if (tooMany != (pool.healsFrom() == null)) {
            note(tooMany ? new PoolFact.HealingHeld() : new PoolFact.HealingResumed());
        }
    }

    /** An available member shows that its spec works. */
    public void noteSuccess(Member member) {
        Trial trial = pool.trial();
        Instant lastFailure = trial.lastFailureAt();
        if (!member.is(Member.Condition.AVAILABLE) || (trial.proven() && lastFailure == null)) {
            return;
        }
        boolean isNews =
                lastFailure == null || member.servesSince().orElseThrow().isAfter(lastFailure);
        // The brake holds for as long as there is another spec to go on with.
        boolean mayRelease = !pool.isBraked() || pool.lastGood().stream().allMatch(pool.template()::equals);
        if (mayRelease
                && (isNews || !trial.proven())
                && member.entryIn(pool.template()).isPresent()) {
            note(new PoolFact.SpecWorked(false));
        } else if (isNews
                && trial.fallbackFailures() > 0
                && pool.lastGood().flatMap(member::entryIn).isPresent()) {
            note(new PoolFact.SpecWorked(true));
        }
    }

    /** Each row of failures is counted only up to the brake, so the log stops growing there. */
    void noteFailure(Member member) {
        boolean own = !pool.isBraked() && member.entryIn(pool.template()).isPresent();
        boolean fallback = !own && pool.fallback().flatMap(member::entryIn).isPresent();
        if ((own || fallback) && !pool.trial().counted().contains(member.failureId())) {
            Machine machine = member.machine();
            Trouble trouble = machine.attempt() == null || member.isLost() ? machine.setback() : null;
            Verdict verdict = trouble == null ? null : trouble.verdict();
            String detail = trouble != null
                    ? trouble.failure().error().message()
                    : requireNonNull(machine.attempt()).readiness().problem();
            note(new PoolFact.MemberFailed(
                    member.name(),
                    member.failureId(),
                    fallback,
                    member.trouble() + (detail == null ? "." : ": " + Texts.line(detail, LONGEST_REASON)),
                    trouble == null || verdict == null
                            ? null
                            : trouble.failure().error(),
                    verdict == null ? null : verdict.diagnosis()));
        }
    }

    private void note(PoolFact fact) {
        facts.add(fact);
        pool = PoolFold.after(pool, fact, now);
    }
}
