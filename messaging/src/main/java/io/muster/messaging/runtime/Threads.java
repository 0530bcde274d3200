package io.muster.messaging.runtime;

import java.util.concurrent.ThreadFactory;

public final class Threads {
    private Threads() {}

    /** Makes threads that do not keep the process alive. */
    public static ThreadFactory named(String name) {
        return job -> {
            Thread thread = new Thread(job, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
