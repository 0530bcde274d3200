package io.muster.core.api;

/** A record of {@code muster.pauses}, which is keyed by account. */
public record Pause(String account, boolean paused, String actor) {}
