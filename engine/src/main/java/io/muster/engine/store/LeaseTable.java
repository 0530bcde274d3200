package io.muster.engine.store;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Leases on accounts, by the database's clock. Nothing here waits for a lock that a frozen replica could hold for long. */
public interface LeaseTable {
    /** A running replica, and the accounts in its file. */
    record Offer(String replica, Set<String> accounts) {}

    /** An account's epoch rises each time that it is acquired. */
    record Key(String account, long epoch) {}

    void offer(Offer offer);

    /** The offers that were made or repeated within this time. */
    List<Offer> offers(Duration within);

    /** Takes back this replica's offer, and those of replicas that died long ago. */
    void withdraw(String replica);

    /** The replica of each account whose lease has not run out. */
    Map<String, String> holders();

    /**
     * Takes the account if its lease has run out, is in this replica's name already, or is a stand-in's while this one is not.
     *
     * @param standIn whether the replica lacks the account's settings, and so will make no call
     */
    Optional<Key> acquire(String replica, String account, String cloud, boolean standIn, Duration length);

    /** Has the leases end {@code length} from now. Returns those that nobody has acquired since. */
    List<Key> extend(String replica, List<Key> leases, Duration length);

    /** Ends the lease's time as a stand-in's. False if somebody has acquired it since. */
    boolean confirm(String replica, Key lease);

    /** Keeps anybody from acquiring the account until this transaction ends. False if somebody has already. */
    boolean pin(String replica, Key lease);
}
