package io.muster.messaging.runtime;

import io.quarkus.runtime.Quarkus;
import java.time.Duration;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** A thread that does one job over and over. A failure is logged once, and the job is tried again each second. */
public final class Loop {
    private static final Logger LOG = Logger.getLogger(Loop.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final Signal signal = new Signal();
    private final Thread thread;
    private volatile boolean stopping;

    /** The job returns how long it may rest, unless it is woken. */
    public Loop(String name, Supplier<Duration> job) {
        thread = Threads.named(name).newThread(() -> run(name, job));
    }

    public void start() {
        thread.start();
    }

    public void wake() {
        signal.raise();
    }

    /** Lets the job end its current round. */
    public void stop() {
        stopping = true;
        wake();
        try {
            thread.join(STOP_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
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
                    signal.await(rest);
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
