package io.muster.core.notices;

import java.time.Instant;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a rule remembers of one trouble, from when it first sees it until it has ended. It is stored as JSON.
 *
 * @param since when the trouble began, even if the machines that it began with have left it
 * @param machines the most that it has had
 * @param grewAt when it reached that number
 * @param missingSince when it was first found gone, unless it has been seen since
 * @param told the trouble as the webhook was told of it. Null until then.
 */
public record Episode(
        String id,
        Instant since,
        Instant firstSeen,
        int machines,
        Instant grewAt,
        @Nullable Instant missingSince,
        @Nullable TroubleGroup told) {

    static Episode begin(TroubleGroup trouble, Instant now) {
        return new Episode(
                trouble.id(), ObjectUtils.min(trouble.since(), now), now, trouble.machines(), now, null, null);
    }

    Episode seen(TroubleGroup trouble, Instant now) {
        Instant grown = trouble.machines() > machines ? now : grewAt;
        return new Episode(id, since, firstSeen, Math.max(machines, trouble.machines()), grown, null, told);
    }

    Episode missing(Instant now) {
        return new Episode(id, since, firstSeen, machines, grewAt, now, told);
    }

    Episode told(TroubleGroup trouble) {
        return new Episode(id, since, firstSeen, machines, grewAt, missingSince, trouble);
    }
}
