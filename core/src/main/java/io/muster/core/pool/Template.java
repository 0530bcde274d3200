package io.muster.core.pool;

import io.muster.core.spec.PoolSpec;

/**
 * One version of what a pool's members are made from.
 *
 * @param revision the pool's, when it got this spec
 * @param restartedIn the revision of the last restart, or 0; an instance from before that is outdated
 */
public record Template(int revision, int restartedIn, PoolSpec spec) {
    public boolean asksForSameAs(Template other) {
        return restartedIn == other.restartedIn && spec.equals(other.spec);
    }
}
