package io.muster.web;

import java.util.Set;

/** Whose a token is, and what the token itself allows. {@code groups} are those that an issuer has vouched for. */
public record Identity(String name, boolean mayWrite, Set<String> groups) {
    public Identity(String name, boolean mayWrite) {
        this(name, mayWrite, Set.of());
    }
}
