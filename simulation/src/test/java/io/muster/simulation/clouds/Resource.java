package io.muster.simulation.clouds;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting.Condition;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A cloud's record of an instance, of a data disk, or of a part such as a port or NIC. Its times let a list show it as it once was. */
public final class Resource {

    public enum Kind {
        INSTANCE,
        PART,
        DISK
    }

    public final Kind kind;
    public final String id;
    public String installation;
    public String token;
    public String machine;
    public final String zone;
    public final String size;
    public final String image;
    final long cores;
    final Instant visibleAt;

    /** Another installation's, or a copy that somebody made of one of ours, marks and all. */
    public boolean foreign;

    /** Whether the log has handed it back, with or without its marks. */
    public boolean released;

    public boolean adopted;
    public String address;
    public List<String> securityGroups;
    public List<Integer> volumeSizes;
    public boolean off;
    public int reboots;

    /** Until then it is on its way to being on or off. */
    Instant switchedAt = Instant.MIN;

    CloudError startFault;

    /** Whether the sweep has asked for its delete, and not a step of its attempt. */
    public boolean swept;

    /** The token of the attempt whose step deleted it. It has another by then, if it was adopted while that call was on its way. */
    public String removedAs;

    /** The data disk that goes when Muster deletes this instance. */
    public Resource disk;

    /** What reads say of it once it is built, or null for the truth. */
    public Condition shownAs;

    public Map<String, String> labels;
    CloudError fault;
    Instant readyAt = Instant.MAX;
    Instant deletedAt = Instant.MAX;
    Instant goneAt = Instant.MAX;

    Resource(Kind kind, String id, Job job, Instant visibleAt) {
        this.kind = kind;
        this.id = id;
        this.visibleAt = visibleAt;
        installation = job.installation();
        token = job.token();
        machine = job.name();
        zone = job.launch().placement().zone();
        size = job.launch().placement().size();
        image = job.spec().build().image();
        cores = kind == Kind.INSTANCE
                ? job.launch().demand().values().stream().findAny().orElse(0L)
                : 0;
        labels = job.spec().labels();
        securityGroups = job.spec().build().securityGroups();
        volumeSizes = job.spec().build().volumes().stream().map(Volume::sizeGb).toList();
    }

    public boolean isInstance() {
        return kind == Kind.INSTANCE;
    }

    boolean existsAt(Instant time) {
        return time.isBefore(goneAt);
    }

    boolean isVisibleAt(Instant time) {
        return !time.isBefore(visibleAt) && existsAt(time);
    }

    boolean isDeletedAt(Instant time) {
        return !time.isBefore(deletedAt);
    }

    /** Whether it was up by then, whatever has happened to it since. */
    public boolean wasBuiltBy(Instant time) {
        return !time.isBefore(readyAt) && fault == null;
    }

    public boolean runsAt(Instant time) {
        return !time.isBefore(readyAt) && fault == null && !off && !isDeletedAt(time);
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + " " + id + " of " + machine + " (" + token + ")";
    }
}
