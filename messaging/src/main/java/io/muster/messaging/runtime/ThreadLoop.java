package io.muster.messaging.runtime;

import io.muster.engine.runtime.Loop;
import io.quarkus.runtime.Quarkus;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** A thread that does one job over and over. A failure is logged once, and the job is tried again each second. */
public final class ThreadLoop implements Loop {
    private static final Logger LOG = Logger.getLogger(ThreadLoop.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread;
    private volatile boolean stopping;

    /** The job returns the longest that it may rest. */
    public ThreadLoop(String name, Supplier<Duration> job) {
        thread = Threads.named(name).newThread(() -> run(name, job));
    }

    @Override
    public void start() {
        thread.start();
    }

    @Override
    public void wake() {
        wakeUps.release();
    }

    @Override
    public void stop() {
        stopping = true;
        wake();
        try {
            thread.join(STOP_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Shortens a rest of a second or more, by half a second at most, so that it ends on a full second. A host's idle loops then
     * wake together, which costs less than waking the processor for each.
     */
    static long millisToRest(Duration wanted, long nowMillis) {
        long millis = wanted.toMillis();
        return millis < 1000 ? millis : millis - Math.min(500, (nowMillis + millis) % 1000);
    }

    private void run(String name, Supplier<Duration> job) {
        boolean failing = false;
        try {
            while (!stopping) {
                try {
                    Duration rest = job.get();
                    if (failing) {
                        LOG.infof("%s works again", name);
                    }
                    failing = false;
                    boolean unused =
                            wakeUps.tryAcquire(millisToRest(rest, System.currentTimeMillis()), TimeUnit.MILLISECONDS);
                    wakeUps.drainPermits();
                } catch (RuntimeException e) {
                    if (!failing) {
                        LOG.warnf(e, "%s failed, and keeps trying", name);
                    }
                    failing = true;
                    // Not woken early, or a busy service would hammer what is down.
                    Thread.sleep(AFTER_FAILURE.toMillis());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Error e) {
            LOG.fatalf(e, "%s cannot go on", name);
            Quarkus.asyncExit(1);
        }
    }
}
