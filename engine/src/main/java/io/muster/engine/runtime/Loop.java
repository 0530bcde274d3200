package io.muster.engine.runtime;

/** One job that is done over and over, and never twice at once. */
public interface Loop {
    void start();

    /** Ends the current rest, or the next one if the job is running. */
    void wake();

    /** Lets the job end its current round. */
    void stop();
}
