package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.spec.CloudKind;
import io.muster.core.text.Named;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An account as its provisioner last reported it, on {@code muster.accounts} and over HTTP. It holds no secret.
 *
 * @param state whether the last login or list call worked
 * @param paused whether the provisioner is withholding creates and deletes
 * @param error why it is failing
 * @param fileProblem what is wrong with the provisioner's accounts file, which it is then not following
 * @param strays the ids of instances that have this installation's mark and no token that the log knows; at most 100
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record AccountStatus(
        String name,
        CloudKind cloud,
        State state,
        Instant since,
        boolean paused,
        @Nullable CloudError error,
        @Nullable String fileProblem,
        List<String> strays) {

    public enum State implements Named {
        UNCHECKED,
        WORKING,
        FAILING
    }

    /** Without its strays, and without what is wrong with a file that has other accounts too. */
    public AccountStatus forTeam() {
        return new AccountStatus(name, cloud, state, since, paused, error, null, List.of());
    }

    public record Page(List<AccountStatus> accounts) {}
}
