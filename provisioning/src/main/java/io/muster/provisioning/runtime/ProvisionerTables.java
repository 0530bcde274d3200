package io.muster.provisioning.runtime;

import io.muster.core.api.AccountStatus;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.CloudKind;
import io.muster.provisioning.observing.TokenIndex;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** provisioner-service's own tables. All methods need a transaction. */
public interface ProvisionerTables extends TokenIndex {
    /** Notes each machine's account, or that it no longer needs a worker. */
    void setLive(Map<String, Optional<AccountInfo>> accountByName);

    /** In the order of their names. */
    List<String> liveMachines(String account);

    /** The accounts that have a live machine. */
    List<AccountInfo> accountsInUse();

    void openAttempts(Map<String, Machine> machineByToken);

    void closeAttempts(Map<String, ClosedAttempt> attemptByToken);

    /** The installation's id, if it has ever tried to make anything in the account. */
    Optional<String> installationIn(String account);

    /** For accounts whose attempts have left the log. */
    void noteUse(Set<String> accounts, String installation);

    void noteRestored();

    /** Whether the log has ever been restored from a backup. */
    boolean isRestored();

    /** Removes at most so many, and returns how many it did. {@link #installationIn} stays as it is. */
    int removeAttemptsClosedFor(Duration time, int limit);

    /** Notes the id of a write of reports, in that write's own transaction. */
    void setLastWrite(String account, String id);

    Optional<String> lastWrite(String account);

    void saveAnnounced(List<AccountStatus> accounts);

    /** Removes the accounts of these clouds that are not among those kept, and returns their names. */
    List<String> removeAnnounced(Set<CloudKind> clouds, Set<String> kept);

    /** Those of the names that are announced. They cannot change until the transaction ends. */
    List<AccountStatus> lockAnnounced(Set<String> names);

    void setPaused(String account, boolean paused);

    Set<String> pausedAccounts();
}
