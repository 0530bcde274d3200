package io.muster.provisioner.runtime;

import io.muster.core.spec.CloudKind;

/** An account as the database knows it, whether or not this replica's file lists it. */
record AccountInfo(String name, CloudKind cloud) {}
