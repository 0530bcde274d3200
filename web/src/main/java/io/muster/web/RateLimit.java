package io.muster.web;

import io.muster.core.api.Problem;
import io.muster.core.text.Texts;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Limits each caller's requests. Only a known caller has a share, so no stranger can use up another's. */
@Singleton
public class RateLimit {
    private final int perSecond;
    private final @Nullable TokenBuckets buckets;

    /** Only request-service has a limit, since every caller's reads reach status-service under one token. */
    RateLimit(@ConfigProperty(name = "muster.requests-per-second", defaultValue = "0") int perSecond) {
        if (perSecond < 0) {
            throw new IllegalStateException("MUSTER_RATE_LIMIT is a number of requests a second, or 0 for no limit");
        }
        this.perSecond = perSecond;
        buckets = perSecond == 0 ? null : new TokenBuckets(perSecond);
    }

    /** Counts a request, or ends it with a 429. */
    public void admit(String caller) {
        if (buckets != null && !buckets.take(caller, System.nanoTime())) {
            throw Problem.Kind.TOO_MANY_REQUESTS.exception(Texts.quoted(caller) + " may make " + perSecond
                    + " requests a second. Nothing was changed; try again.");
        }
    }
}
