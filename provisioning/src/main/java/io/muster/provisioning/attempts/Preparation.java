package io.muster.provisioning.attempts;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Activity;
import io.muster.core.event.Failure;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.spec.Placement;
import io.muster.provisioning.holds.Holds;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import java.util.Map;

/** Reports what goes wrong before a machine has an attempt. */
public record Preparation(Reports reports, Holds holds) {

    /** {@code basis} is the machine as it was when the step began. Returns false if the log has this failure already. */
    public boolean fail(TrackedMachine machine, Machine basis, Placement placement, CloudError error) {
        Trouble standing = machine.state().setback();
        // The same words about another place are news, or the machine would never get on to the place that it waits
        // for.
        if (standing != null
                && standing.failure().placement().equals(placement)
                && reports.isOldNews(machine, Activity.PREPARE, error)) {
            holds.refused(machine);
            return false;
        }
        Failure failure =
                reports.withEvidence(machine, new Failure(Activity.PREPARE, error, Outcome.NONE, placement, Map.of()));
        reports.report(machine, basis, new Report.ProvisionFailed(basis.order().revision(), null, failure));
        return true;
    }
}
