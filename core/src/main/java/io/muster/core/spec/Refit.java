package io.muster.core.spec;

/** How an instance can follow a change under its cloud's own key. */
public enum Refit {
    /** It cannot, so it is kept and called outdated. */
    NONE,
    /** The adapter finishes it again, changing only the difference. */
    RECONFIGURE,
    /** It holds nothing of the user's, and must be handed back and taken again to be changed. */
    REACQUIRE
}
