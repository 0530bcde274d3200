package io.muster.core.lifecycle;

import io.muster.core.event.Decision;
import io.muster.core.event.Event;
import io.muster.core.event.Fact;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one function from events to a machine. It reads no clock, rule or setting.
 *
 * <p>A machine has at most one attempt, and only these events move it:
 *
 * <pre>
 * from        event                                       to
 * (none)      AttemptStarted, at the current revision     OPENED
 *             AdoptionStarted, at the current revision    ADOPTING
 * OPENED      InstanceCreated                             BUILDING, or CONDEMNED after a destroy
 *             ProvisionFailed, outcome unknown            UNKNOWN
 *             ProvisionFailed, outcome none or exists     CONDEMNED
 *             AttemptClosed (never sent)                  (none)
 * UNKNOWN     InstanceCreated                             BUILDING, or CONDEMNED after a destroy
 *             AttemptClosed (no trace)                    (none)
 * BUILDING    ProvisionSucceeded                          RUNNING
 *             ProvisionFailed in the build, or given up   CONDEMNED
 *             a decision to fail, skip or move            CONDEMNED
 *             a decision to suspend it half made          CONDEMNED
 *             a new spec, if it is stuck on the old one   CONDEMNED
 * ADOPTING    ProvisionSucceeded                          RUNNING
 *             a failure for good, or a destroy            RELEASING
 *             a new spec that adopts no or another one    RELEASING
 * RUNNING     ProvisionFailed (vanished)                  LOST
 *             PowerRequested                              POWERING
 *             a new spec with an Adjustment               ADJUSTING
 *             a new spec that its cloud can refit it to   UPDATING or CHECKING, see Refit
 *             a retry, if such a change has failed        the stage that it failed in
 * POWERING    PowerChanged, or a failure for good         RUNNING
 *             ProvisionFailed (vanished)                  LOST
 * ADJUSTING   InstanceAdjusted, or a failure for good     RUNNING
 *             PowerRequested                              POWERING
 *             ProvisionFailed (vanished)                  LOST
 * UPDATING    ProvisionSucceeded, or a failure for good   RUNNING
 *             ProvisionFailed (vanished)                  LOST
 * CHECKING    ReacquireStarted                            CONDEMNED
 *             a failure for good, or a new spec           RUNNING
 *             ProvisionFailed (vanished)                  LOST
 * LOST        InstanceFound                               RUNNING
 *             a retry, or a new spec                      REBUILDING
 * REBUILDING  InstanceFound                               RUNNING
 *             AttemptClosed (lost)                        (none)
 * any other   DestroyRequested                            CONDEMNED
 *             ForgetRequested                             RELEASING
 * CONDEMNED   AttemptClosed                               (none)
 * RELEASING   AttemptClosed (released)                    (none)
 * </pre>
 *
 * <p>So once an attempt has been RUNNING, only a request leads to a stage for which there is a {@link Warrant}.
 *
 * <p>The phase follows from the rest of the state:
 *
 * <pre>
 * destroying, destroyed   after DestroyRequested, and then MachineDestroyed
 * forgetting, forgotten   after ForgetRequested, and then MachineForgotten
 * provisioned, stopped    the attempt is RUNNING, or a change to it waits in a hold
 * stopping, starting      the attempt is POWERING
 * provisioning            an attempt is open, or a failure awaits its decision
 * retrying, suspended     the verdict on whatever is in the way
 * failed, skipped         the verdict on the setback, once nothing is left in the cloud or the attempt is LOST
 * pending                 none of these
 * </pre>
 *
 * <p>A {@code ProvisionRequested} that replaces the machine acts on it as {@code DestroyRequested} does. The new uid waits as
 * its successor, and takes over the name with {@code MachineDestroyed}.
 *
 * <p>Three services write at once, so an event may have been overtaken by another's. Then it does not count.
 */
public final class Fold {
    private Fold() {}

    /** The machine after the event, or empty if the event does not count. */
    public static Optional<Machine> apply(@Nullable Machine machine, Event event) {
        if (event.fact() instanceof Report.DeleteStarted) {
            return Optional.ofNullable(machine);
        }
        if (machine == null || (machine.phase().isOver() && !isAboutVolumes(machine, event.fact()))) {
            boolean newUid = machine == null || !machine.order().uid().equals(event.uid());
            return newUid && event.fact() instanceof Wish.ProvisionRequested request
                    ? Optional.of(Draft.fresh(
                            event.name(),
                            Order.of(event, request),
                            event.at(),
                            machine == null ? List.of() : machine.volumes()))
                    : Optional.empty();
        }
        Draft draft = new Draft(machine, event.at());
        return counts(draft, event) ? Optional.of(draft.finish()) : Optional.empty();
    }

    private static boolean isAboutVolumes(Machine machine, Fact fact) {
        return !machine.volumes().isEmpty() && (VolumeFold.concerns(fact) || fact instanceof Decision);
    }

    private static boolean counts(Draft draft, Event event) {
        boolean isCurrent = draft.order.uid().equals(event.uid());
        return event.fact()
                .match(
                        wish -> WishFold.apply(draft, event, wish),
                        report -> (isCurrent || VolumeFold.concerns(report))
                                && report.accept(new ReportFold(draft, event.sequence())),
                        decision -> isCurrent && DecisionFold.apply(draft, decision),
                        ofPool -> false);
    }
}
