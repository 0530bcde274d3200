package io.muster.core.api;

/** The end of an instance's serial console. */
public record ConsoleOutput(String name, String instanceId, String text) {}
