package io.muster.core.pool;

import io.muster.core.event.Event;
import io.muster.core.event.PoolFact;
import io.muster.core.spec.PoolLimits;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.PoolSpec;
import io.muster.core.spec.RolloutAction;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one function from events to a pool. Only request-service writes them, so none is ever overtaken. */
public final class PoolFold implements PoolFact.Visitor<Pool> {
    private final Pool before;
    private final Instant now;
    private int revision;
    private int count;
    private PoolLimits limits;
    private Template template;
    private @Nullable Template previous;
    private Trial trial;
    private boolean paused;
    private boolean destroy;
    private @Nullable Instant healsFrom;

    private PoolFold(Pool pool, Instant now) {
        before = pool;
        this.now = now;
        revision = pool.revision();
        count = pool.count();
        limits = pool.limits();
        template = pool.template();
        previous = pool.previous();
        trial = pool.trial();
        paused = pool.paused();
        destroy = pool.destroy();
        healsFrom = pool.healsFrom();
    }

    /** The pool after the event, or empty if the event does not count. */
    public static Optional<Pool> apply(@Nullable Pool pool, Event event) {
        if (!(event.fact() instanceof PoolFact fact)) {
            return Optional.empty();
        }
        if (pool != null && !pool.destroy()) {
            return Optional.of(after(pool, fact, event.at()));
        }
        return fact instanceof PoolFact.PoolApplied applied ? Optional.of(fresh(event, applied)) : Optional.empty();
    }

    public static Pool after(Pool pool, PoolFact fact, Instant at) {
        return fact.accept(new PoolFold(pool, at));
    }

    @Override
    public Pool visit(PoolFact.PoolApplied applied) {
        revision = applied.revision();
        count = applied.count();
        limits = applied.limits();
        if (!applied.spec().equals(template.spec())) {
            change(applied.spec(), template.restartedIn());
        }
        return finish();
    }

    @Override
    public Pool visit(PoolFact.PoolScaled scaled) {
        revision = scaled.revision();
        count = scaled.count();
        return finish();
    }

    @Override
    public Pool visit(PoolFact.RolloutRequested requested) {
        revision = requested.revision();
        paused = requested.action() == RolloutAction.PAUSE;
        switch (requested.action()) {
            case PAUSE -> {}
            case RESUME -> trial = before.isBraked() ? trial.released() : trial;
            case UNDO -> Optional.ofNullable(previous).ifPresent(back -> change(back.spec(), back.restartedIn()));
            case RESTART -> change(template.spec(), revision);
        }
        return finish();
    }

    @Override
    public Pool visit(PoolFact.PoolDestroyRequested requested) {
        revision = requested.revision();
        destroy = true;
        return finish();
    }

    @Override
    public Pool visit(PoolFact.MemberFailed failed) {
        trial = trial.failed(failed, now);
        return finish();
    }

    @Override
    public Pool visit(PoolFact.SpecWorked worked) {
        trial = worked.fallback() ? trial.fallbackWorked() : trial.worked();
        return finish();
    }

    @Override
    public Pool visit(PoolFact.RolloutFinished finished) {
        trial = trial.finish();
        return finish();
    }

    @Override
    public Pool visit(PoolFact.HealingHeld held) {
        healsFrom = null;
        return finish();
    }

    @Override
    public Pool visit(PoolFact.HealingResumed resumed) {
        healsFrom = now;
        return finish();
    }

    private void change(PoolSpec spec, int restartedIn) {
        previous = trial.proven() && !before.isBraked()
                ? template
                : before.lastGood().orElse(null);
        template = new Template(revision, restartedIn, spec);
        trial = Trial.FRESH;
    }

    private static Pool fresh(Event event, PoolFact.PoolApplied applied) {
        return new Pool(
                PoolNames.ofKey(event.name()),
                event.uid(),
                applied.installation(),
                applied.fleet(),
                applied.revision(),
                event.at(),
                applied.count(),
                applied.limits(),
                new Template(applied.revision(), 0, applied.spec()),
                null,
                Trial.FRESH,
                false,
                false,
                event.at());
    }

    private Pool finish() {
        return new Pool(
                before.name(),
                before.uid(),
                before.installation(),
                before.fleet(),
                revision,
                revision == before.revision() ? before.at() : now,
                count,
                limits,
                template,
                previous,
                trial,
                paused,
                destroy,
                healsFrom);
    }
}
