package io.muster.web;

import io.muster.core.access.Rights;
import io.muster.core.api.Problem;
import io.muster.core.event.Cause;
import io.muster.core.text.Texts;
import org.jspecify.annotations.Nullable;

/** Whoever made a request. History shows the {@code name} as the actor. */
public record Caller(String name, boolean mayWrite, Rights rights) {
    /** For a write over HTTP. */
    public Cause cause(@Nullable String requestId) {
        return rights.cause(name, requestId, null);
    }

    /** Ends the request with a 403 unless this caller may change things. */
    public Caller requireWriter() {
        if (!mayWrite) {
            throw Problem.Kind.FORBIDDEN.exception(Texts.quoted(name) + " may only read. Nothing was changed.");
        }
        return this;
    }
}
