package io.muster.provisioning.holds;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;

/** The refusal of a suspended machine, which shows that another would be refused too. */
public record Precedent(String machine, Trouble trouble) {
    public Verdict.Suspend verdict() {
        return (Verdict.Suspend) requireNonNull(trouble.verdict());
    }

    /** As the other machine may show it. */
    public CloudError error() {
        return trouble.failure().error().forOtherMachines(machine);
    }
}
