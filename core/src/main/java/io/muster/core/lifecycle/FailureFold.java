package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Activity;
import io.muster.core.event.Failure;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;

/** The part of {@link Fold} for {@code ProvisionFailed}. */
final class FailureFold {

    private FailureFold() {}

    static boolean apply(Draft machine, Trouble trouble, Report.ProvisionFailed failed) {
        Activity during = failed.failure().during();
        boolean overtaken = failed.revision() != machine.order.revision();
        boolean current = failed.token() == null
                ? ReportFold.mayStart(machine, failed.revision())
                : ReportFold.isAbout(machine, failed.token());
        boolean aboutFormerSpec = overtaken && (during == Activity.WAIT || machine.isIn(Stage.CHECKING));
        if (!current || aboutFormerSpec || !canFail(machine, during)) {
            return false;
        }
        if (during.isUpkeep()) {
            machine.snag = trouble;
            return true;
        }
        machine.snag = null;
        // A machine that ends will not be tried again, so there is nothing to decide.
        machine.setback = machine.order.ends() ? null : trouble;
        if (during == Activity.RUN) {
            machine.enter(Stage.LOST);
        } else if (machine.isIn(Stage::isChanging)) {
            ChangesInPlace.fail(machine, failed.failure());
        } else if (machine.isIn(Stage.ADOPTING)) {
            machine.enter(during == Activity.WAIT ? Stage.RELEASING : Stage.ADOPTING);
        } else if (machine.attempt != null) {
            // A create that says what it has left has nothing more on its way, so there is no settle time to wait out.
            boolean showedItself = during != Activity.WAIT && failed.failure().outcome() == Outcome.EXISTS;
            machine.attempt = machine.attempt.with(machine.attempt.instance(), showedItself);
            machine.enter(stageAfter(machine, failed.failure()));
        }
        return true;
    }

    private static boolean canFail(Draft machine, Activity during) {
        boolean underWay = machine.isIn(Stage.BUILDING, Stage.ADOPTING) || machine.isIn(Stage::isChanging);
        return switch (during) {
            case PREPARE -> machine.attempt == null;
            case CREATE -> machine.isIn(Stage.OPENED, Stage.UNKNOWN);
            case BUILD, ASSEMBLE -> machine.isIn(Stage.BUILDING, Stage.UPDATING, Stage.CHECKING);
            case FINISH -> underWay && !machine.isIn(Stage.POWERING);
            case RUN -> machine.isIn(Stage::isInService);
            case WAIT -> machine.attempt == null || underWay;
            case STOP, START, REBOOT ->
                machine.isIn(Stage.POWERING)
                        && during.powerAction().orElseThrow()
                                == requireNonNull(machine.attempt).power().pending();
            case OBSERVE -> machine.isIn(Stage.UNKNOWN, Stage.BUILDING, Stage.UPDATING, Stage.CHECKING);
            case DELETE -> machine.isIn(Stage.REBUILDING, Stage.CONDEMNED);
            case RELEASE -> machine.isIn(Stage.RELEASING);
        };
    }

    private static Stage stageAfter(Draft machine, Failure failure) {
        // Unknown sticks: that a later call was refused says nothing about the one that got no answer.
        if (failure.during() == Activity.CREATE
                && (failure.outcome() == Outcome.UNKNOWN || machine.isIn(Stage.UNKNOWN))) {
            return Stage.UNKNOWN;
        }
        boolean canGoOn = failure.during() == Activity.ASSEMBLE || failure.during() == Activity.FINISH;
        return canGoOn && !machine.isOutdated() ? Stage.BUILDING : Stage.CONDEMNED;
    }
}
