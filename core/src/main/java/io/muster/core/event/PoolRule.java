package io.muster.core.event;

import io.muster.core.text.Named;

/** The rule by which a pool wishes something of a member. */
public enum PoolRule implements Named {
    SCALE_UP("it is short of members"),
    SCALE_DOWN("it has too many members"),
    ROLL("it is rolling"),
    HEAL("the member is unavailable"),
    DISCARD("the new member has failed"),
    OVERFLOW("the member has waited too long for its cloud"),
    UPDATE("its spec has changed"),
    DESTROY("it is being destroyed");

    private final String because;

    PoolRule(String because) {
        this.because = because;
    }

    /** What follows the word "since". */
    public String because() {
        return because;
    }
}
