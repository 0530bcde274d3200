package io.muster.provisioning.runtime;

import io.muster.core.spec.CloudKind;

/** An account as the database knows it, whether or not this replica's file lists it. */
public record AccountInfo(String name, CloudKind cloud) {}
