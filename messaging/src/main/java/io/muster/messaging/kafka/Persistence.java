package io.muster.messaging.kafka;

import io.muster.messaging.runtime.Turn;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jboss.logging.Logger;

/** Repeats a consumer's work through an outage, since skipping a batch would lose it, and lets it end before a stop. */
@Singleton
public class Persistence {
    private static final Logger LOG = Logger.getLogger(Persistence.class);
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration DRAIN = Duration.ofSeconds(5);

    private final CountDownLatch stopping = new CountDownLatch(1);
    private final AtomicBoolean failed = new AtomicBoolean();
    private final ReentrantReadWriteLock working = new ReentrantReadWriteLock();

    /** No repeat can help. The process exits, for its supervisor to start again. */
    public static final class FatalException extends RuntimeException {
        private FatalException(String message) {
            super(message);
        }

        /** Such a database belongs to another log, and would skip this one's records as already seen. */
        static FatalException aheadOf(String topic) {
            return new FatalException(
                    "The database has read further than " + topic
                            + " reaches. Point the service at the Kafka that it belongs to; or, if that was restored, rebuild the database");
        }

        static FatalException lostBeginning(long records) {
            return new FatalException(Topic.EVENTS.id() + " has lost its first " + records
                    + " records. Do not rebuild a database, which may be their only trace."
                    + " Restore the log from a backup, or set MUSTER_ACCEPT_LOST_EVENTS=true to go on without them");
        }

        static FatalException wentBack() {
            return new FatalException(
                    "The database was dropped or put back while this service ran; it must start again to catch up");
        }
    }

    /** False if the service is stopping, in which case no later work is done either. */
    boolean untilDone(String what, Runnable work) {
        working.readLock().lock();
        try {
            for (boolean first = true;
                    !stopping.await(first ? 0 : PAUSE.toMillis(), TimeUnit.MILLISECONDS);
                    first = false) {
                try {
                    work.run();
                    return true;
                } catch (FatalException e) {
                    exit(e);
                } catch (RuntimeException e) {
                    LOG.logf(
                            first ? Logger.Level.WARN : Logger.Level.DEBUG,
                            e,
                            "%s failed, and is tried until it works",
                            what);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stopping.countDown();
        } finally {
            working.readLock().unlock();
        }
        return false;
    }

    /** Returns the cause, for the caller to throw. */
    FatalException exit(FatalException cause) {
        if (!failed.getAndSet(true)) {
            LOG.fatal(cause.getMessage());
            stopping.countDown();
            Quarkus.asyncExit(1);
        }
        return cause;
    }

    boolean hasFailed() {
        return failed.get();
    }

    void stop(@Observes @Priority(Turn.FIRST) ShutdownEvent stop) throws InterruptedException {
        stopping.countDown();
        if (working.writeLock().tryLock(DRAIN.toMillis(), TimeUnit.MILLISECONDS)) {
            working.writeLock().unlock();
        }
    }
}
