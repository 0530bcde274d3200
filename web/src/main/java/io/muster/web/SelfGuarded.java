package io.muster.web;

/** A bean that admits callers to some paths in its own way. No bearer token is asked for there. */
public interface SelfGuarded {
    /** Runs on the event loop. The path is normalised, and has no query. */
    boolean guards(String path);
}
