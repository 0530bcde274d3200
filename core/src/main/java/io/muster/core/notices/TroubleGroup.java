package io.muster.core.notices;

import io.muster.core.api.ErrorStatus;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * One fleet's share of a trouble.
 *
 * @param id the same for all fleets, and for as long as the trouble lasts
 * @param fleet null for a failing account as such, which is no fleet's
 * @param subject the pool that is braked, or else the account
 * @param names the first few of its machines
 * @param summary what is wrong, which may quote the cloud
 */
public record TroubleGroup(
        TroubleKind kind,
        String id,
        @Nullable String fleet,
        String subject,
        int machines,
        List<String> names,
        Instant since,
        String summary,
        @Nullable ErrorStatus error) {

    public static final int MOST_NAMES = 5;

    public TroubleGroup ofFleet(String other, int itsMachines) {
        return new TroubleGroup(kind, id, other, subject, itsMachines, names, since, summary, error);
    }

    /** Both shares as one, which has this one's fleet and words. */
    TroubleGroup plus(TroubleGroup other) {
        return new TroubleGroup(
                kind,
                id,
                fleet,
                subject,
                machines + other.machines,
                Stream.concat(names.stream(), other.names.stream())
                        .limit(MOST_NAMES)
                        .toList(),
                ObjectUtils.min(since, other.since),
                summary,
                error);
    }
}
