package io.muster.core.spec;

/** What a provisioner announces about an account. It holds no secret. */
public record AccountInfo(String name, CloudKind cloud) {}
