package io.muster.engine.runtime;

import java.util.concurrent.atomic.AtomicBoolean;

/** Ends the process after a {@link FatalException}. That takes a moment, in which nothing more may be done. */
public final class Exit {
    private static final System.Logger LOG = System.getLogger(Exit.class.getName());

    private final AtomicBoolean begun = new AtomicBoolean();
    private final Runnable endProcess;

    public Exit(Runnable endProcess) {
        this.endProcess = endProcess;
    }

    /** Returns the cause, for the caller to throw. */
    public FatalException because(FatalException cause) {
        if (!begun.getAndSet(true)) {
            LOG.log(System.Logger.Level.ERROR, cause.getMessage());
            endProcess.run();
        }
        return cause;
    }

    public boolean hasBegun() {
        return begun.get();
    }
}
