package io.muster.simulation.clouds;

import io.muster.core.diagnosis.Operation;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** What is wrong with a project until somebody mends it. */
public final class Troubles {

    public final Set<String> fullZones = new HashSet<>();
    public final Set<Operation> outOfService = new HashSet<>();

    /** The machines that a policy forbids. */
    public final Set<String> forbidden = new HashSet<>();

    public long coreQuota = Long.MAX_VALUE;
    public boolean passwordIsWrong;
    public boolean imageIsGone;

    /** Until then lists show no instance. */
    public Instant listsLieUntil = Instant.MIN;
    /** Until then no other read does either. */
    public Instant readsLieUntil = Instant.MIN;

    /** What a change to a provisioned instance is refused with, as an HTTP status, or 0. */
    public int changesFailWith;
}
