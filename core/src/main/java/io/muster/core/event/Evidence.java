package io.muster.core.event;

import io.muster.core.spec.Placement;
import io.muster.core.text.Named;
import org.jspecify.annotations.Nullable;

/**
 * What a provisioner knew, besides the error, when a failure happened. It is in the log, so that the classifier needs nothing
 * else and decides the same on a replay. What is null is not known.
 *
 * @param likeBuilt when a machine with the same build, size and place was last provisioned in this account
 * @param worksIn another of the machine's placements, in which the same build has just been provisioned
 * @param namesExist whether a fresh lookup found all that the spec names
 * @param fullQuota a resource whose usage figures leave no room for the machine
 * @param loginWorks whether the call followed a fresh login
 * @param ended whether the cloud says that a lost instance has ended, and does not merely fail to show it
 */
public record Evidence(
        @Nullable Age likeBuilt,
        @Nullable Placement worksIn,
        @Nullable Boolean namesExist,
        @Nullable String fullQuota,
        @Nullable Boolean loginWorks,
        @Nullable Boolean ended) {
    public static final Evidence NONE = new Evidence(null, null, null, null, null);

    public static final Evidence ENDED = new Evidence(null, null, null, null, null, true);

    public Evidence(
            @Nullable Age likeBuilt,
            @Nullable Placement worksIn,
            @Nullable Boolean namesExist,
            @Nullable String fullQuota,
            @Nullable Boolean loginWorks) {
        this(likeBuilt, worksIn, namesExist, fullQuota, loginWorks, null);
    }

    public enum Age implements Named {
        WITHIN_THE_HOUR,
        EARLIER
    }
}
