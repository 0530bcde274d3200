package io.muster.simulation.invariants;

import io.muster.core.event.Event;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.simulation.Installation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What has been handed back is never deleted, and has lost its marks unless the forget was forced. */
public final class ForgottenStays extends Invariant {

    /** The tokens for which a delete may have been sent before the forget. */
    private final Set<String> doomed = new HashSet<>();

    private final Map<String, Machine> former = new HashMap<>();

    /** It must hear of an event before the others do, since it tells them what is no longer Muster's. */
    public ForgottenStays(Installation muster) {
        super(muster);
        muster.log.onEvent((event, after) -> note(event, former.put(event.name(), after.machine()), after.machine()));
        muster.accounts.forEach(account ->
                account.project.onDelete = account.project.onDelete.andThen(resource -> require(
                        !resource.released || doomed.contains(resource.token) || wasBeingDeleted(resource.token),
                        () -> "Muster deleted " + resource + ", which it had handed back")));
    }

    private void note(Event event, Machine before, Machine after) {
        if (event.fact() instanceof Report.DeleteStarted started && !isReleased(started.token())) {
            doomed.add(started.token());
        } else if (event.fact() instanceof Wish.ForgetRequested && after.order().forget() != null) {
            before.spared().forEach(spared -> release(spared.token()));
        } else if (event.fact() instanceof Report.AttemptClosed closed && closed.reason() == Report.Closure.RELEASED) {
            if (before.order().forget() == Order.Forget.ASKED) {
                muster.resources()
                        .filter(each -> each.isInstance()
                                && each.token.equals(closed.token())
                                && each.id.equals(before.attempt().instance().id())
                                && each.runsAt(muster.world.now()))
                        // A write that lands late can make a deleted instance again, with the marks that it had.
                        .filter(each -> muster.accounts.stream().noneMatch(account -> account.project.wasRemade(each)))
                        .forEach(each -> require(
                                each.installation.isEmpty() || muster.isExcused(each),
                                () -> each + " is handed back with its marks"));
            }
            release(closed.token());
        } else if (event.fact() instanceof Report.AttemptClosed closed
                && before.order().forget() == Order.Forget.FORCED
                && wasBeingDeleted(closed.token())) {
            // An instance that the cloud hid from its delete is a stray from now on, since the forget has ended the
            // warrant.
            release(closed.token());
        }
    }

    private void release(String token) {
        muster.accounts.forEach(account -> {
            account.project.released.add(token);
            account.project.of(token).forEach(each -> each.released = true);
        });
    }

    private boolean isReleased(String token) {
        return muster.accounts.stream().anyMatch(account -> account.project.released.contains(token));
    }

    /** A twin's delete is sent as soon as its report is stored, which may be before the log has that. */
    private boolean wasBeingDeleted(String token) {
        return muster.accounts.stream().anyMatch(account -> account.project.excused.contains(token));
    }
}
