package io.muster.provisioning.runtime;

import io.muster.provisioning.cloud.Account;
import java.util.Map;
import java.util.Optional;

/** Where a provisioner has its accounts from. */
public interface AccountSource {
    /** By name, as last read without a mistake. */
    Map<String, Account> accounts();

    /** What is wrong with the source now, with a line for each mistake. Then {@link #accounts} is from before. */
    Optional<String> problem();
}
