package io.muster.messaging.kafka;

import io.muster.engine.Engine;
import io.muster.engine.runtime.Exit;
import io.muster.engine.runtime.FatalException;
import io.muster.messaging.runtime.ObserverOrder;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jboss.logging.Logger;

/** Repeats a consumer's work through an outage, since skipping a batch would lose it, and lets it end before a stop. */
@Singleton
public class OutageRetry {
    private static final Logger LOG = Logger.getLogger(OutageRetry.class);
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration DRAIN = Duration.ofSeconds(5);

    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Exit exit;
    private final ReentrantReadWriteLock working = new ReentrantReadWriteLock();

    OutageRetry(Engine engine) {
        exit = engine.exit();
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
                    FatalException unused = exit.because(e);
                    stopping.countDown();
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

    void stop(@Observes @Priority(ObserverOrder.FIRST) ShutdownEvent stop) throws InterruptedException {
        stopping.countDown();
        if (working.writeLock().tryLock(DRAIN.toMillis(), TimeUnit.MILLISECONDS)) {
            working.writeLock().unlock();
        }
    }
}
