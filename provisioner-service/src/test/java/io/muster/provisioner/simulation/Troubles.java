package io.muster.provisioner.simulation;

import io.muster.core.diagnosis.Operation;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** What is wrong with a project until somebody mends it. */
final class Troubles {

    final Set<String> fullZones = new HashSet<>();
    final Set<Operation> outOfService = new HashSet<>();

    /** The machines that a policy forbids. */
    final Set<String> forbidden = new HashSet<>();

    long coreQuota = Long.MAX_VALUE;
    boolean passwordIsWrong;
    boolean imageIsGone;

    /** Until then lists show no instance. */
    Instant listsLieUntil = Instant.MIN;
    /** Until then no other read does either. */
    Instant readsLieUntil = Instant.MIN;

    /** What a change to a provisioned instance is refused with, as an HTTP status, or 0. */
    int changesFailWith;
}
