package io.muster.web;

import io.muster.core.api.Problem;
import io.muster.core.text.Texts;

/** Whoever made a request. History shows the {@code name} as the actor. */
public record Caller(String name, boolean mayWrite) {
    /** Ends the request with a 403 unless this caller may change things. */
    public Caller requireWriter() {
        if (!mayWrite) {
            throw Problem.Kind.FORBIDDEN.exception(Texts.quoted(name) + " may only read. Nothing was changed.");
        }
        return this;
    }
}
