package io.muster.simulation.clouds;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What is wrong with a project until somebody mends it. */
public final class Troubles {

    /** What one create is answered with, and when it takes effect all the same, or null for never. */
    record CreateFault(CloudError error, Outcome outcome, Duration landsAfter) {}

    /** No image has this in its name, ever. */
    public static final String NO_SUCH_IMAGE = "absent";

    public final Set<String> fullZones = new HashSet<>();
    public final Set<String> fullSizes = new HashSet<>();
    public final Set<Operation> outOfService = new HashSet<>();

    /** The machines that a policy forbids. */
    public final Set<String> forbidden = new HashSet<>();

    public long coreQuota = Long.MAX_VALUE;
    public long gigabyteQuota = Long.MAX_VALUE;
    public boolean passwordIsWrong;
    public boolean imageIsGone;

    /** Until then lists show no instance. */
    public Instant listsLieUntil = Instant.MIN;
    /** Until then no other read does either. */
    public Instant readsLieUntil = Instant.MIN;

    /** What a change to a provisioned instance is refused with, as an HTTP status, or 0. */
    public int changesFailWith;

    public final Set<String> missingImages = new HashSet<>();
    public CloudError loginFailure;

    /** The project that a login names instead of this one, or null. */
    public String otherIdentity;

    /** So many of the next builds fail, each in its cloud's own way. */
    public int buildsToFail;

    final Map<Call, CloudError> refusals = new EnumMap<>(Call.class);
    final Deque<CreateFault> createFaults = new ArrayDeque<>();

    public void refuse(Call call, int status, String message) {
        refuse(call, CloudError.of(call.operation, status, null, message));
    }

    public void refuse(Call call, CloudError error) {
        refusals.put(call, error);
    }

    public void allow(Call call) {
        refusals.remove(call);
    }

    public void refuseNextCreate(CloudError error) {
        createFaults.add(new CreateFault(error, Outcome.NONE, null));
    }

    /** The next create gets no answer, and takes effect after {@code delay}, or never if that is null. */
    public void loseNextCreate(Duration delay) {
        createFaults.add(new CreateFault(Finding.TIMEOUT.error(Operation.CREATE, "No answer"), Outcome.UNKNOWN, delay));
    }

    public void denyInstances(boolean deny) {
        listsLieUntil = deny ? Instant.MAX : Instant.MIN;
        readsLieUntil = listsLieUntil;
    }

    boolean lacksImage(String image) {
        return imageIsGone
                || missingImages.contains(image)
                || String.valueOf(image).contains(NO_SUCH_IMAGE);
    }
}
