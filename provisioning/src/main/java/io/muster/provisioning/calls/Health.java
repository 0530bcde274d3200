package io.muster.provisioning.calls;

import io.muster.core.api.AccountStatus;
import io.muster.core.diagnosis.CloudError;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Whether an account's last login or list call worked, and since when that has been so. */
public record Health(
        AccountStatus.State state, Instant since, @Nullable CloudError error) {

    static Health unchecked(Instant now) {
        return new Health(AccountStatus.State.UNCHECKED, now, null);
    }

    /** The first error of an outage stays, so that nothing is announced again while it lasts. */
    Health after(@Nullable CloudError failure, Instant now) {
        AccountStatus.State found = failure == null ? AccountStatus.State.WORKING : AccountStatus.State.FAILING;
        return found == state ? this : new Health(found, now, failure);
    }
}
