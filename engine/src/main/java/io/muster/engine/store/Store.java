package io.muster.engine.store;

import java.util.function.Supplier;

/** One service's database, which its replicas share. The tables take part in the transaction of the thread that uses them. */
public interface Store {
    /** Runs {@code work} in a transaction of its own. If the commit seems to fail, it may still have happened. */
    <T> T call(Supplier<T> work);

    default void run(Runnable work) {
        boolean unused = call(() -> {
            work.run();
            return true;
        });
    }

    /** Runs {@code work} in the caller's transaction, or in a new one if there is none. */
    <T> T inTransaction(Supplier<T> work);

    default void runInTransaction(Runnable work) {
        boolean unused = inTransaction(() -> {
            work.run();
            return true;
        });
    }

    /** For one read of one table that waits for no lock. It gives up within seconds on a database that hangs. */
    <T> T callPromptly(Supplier<T> read);

    /** Runs the action once the caller's transaction is known to have committed. */
    void afterCommit(Runnable action);

    /** Whether the database is to blame, so that the same work may succeed later. */
    boolean isOutage(Throwable failure);

    Journals journals();

    Offsets offsets();

    OutboxTable outbox();

    DueSteps dueSteps();

    /** Only provisioner-service's database has this table. */
    LeaseTable leases();
}
