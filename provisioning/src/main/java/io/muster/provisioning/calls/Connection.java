package io.muster.provisioning.calls;

import io.muster.core.diagnosis.CloudError;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.Cloud;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** An account's settings and cloud as they are now, and how its last login or list went. */
public final class Connection {
    private final InstantSource clock;
    private Account account;
    private Cloud cloud;
    private Health health;
    private boolean paused;

    public Connection(InstantSource clock, Account account, Cloud cloud) {
        this.clock = clock;
        this.account = account;
        this.cloud = cloud;
        health = Health.unchecked(clock.instant());
    }

    public void replace(Account changed, Cloud connected) {
        account = changed;
        cloud = connected;
        health = Health.unchecked(clock.instant());
    }

    public Account account() {
        return account;
    }

    public Cloud cloud() {
        return paused ? new PausedCloud(account.name(), cloud) : cloud;
    }

    public void pause(boolean wanted) {
        paused = wanted;
    }

    public boolean isPaused() {
        return paused;
    }

    public Health health() {
        return health;
    }

    /** Notes how a login or list call ended. */
    public void checked(@Nullable CloudError failure) {
        health = health.after(failure, clock.instant());
    }
}
