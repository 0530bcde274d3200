package io.muster.core.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import io.muster.core.spec.FleetEntries;
import io.muster.core.text.Named;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What applying a fleet file would come to.
 *
 * @param applicable false if {@code apply} would refuse the file, which it does as a whole
 * @param unlisted machines of the file's fleets that it does not name; they are left alone, unless it prunes
 * @param pools the file's, and then the others of its fleets
 */
public record Plan(
        boolean applicable,
        List<Entry> machines,
        List<Shortfall> shortfalls,
        List<Unlisted> unlisted,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<PoolPlan> pools) {
    /** The kind of warning on a machine whose cloud could not be asked. */
    public static final String UNCHECKED = "unchecked";

    /** The kind of warning for a name that does not resolve, where the machine does not need it yet. */
    public static final String UNRESOLVED = "unresolved";

    /** The kind of warning for something in the file that is valid, and probably a mistake. */
    public static final String SUSPICIOUS = "suspicious";

    public enum Action implements Named {
        CREATE,
        /** It takes over an instance that exists. */
        ADOPT,
        REPLACE,
        /** The spec changes, and the instance follows it in place or already satisfies it. */
        UPDATE,
        KEEP,
        /** The instance is kept, though it does not satisfy the spec. */
        OUTDATED,
        WAIT,
        SKIP,
        FAIL,
        REFUSE
    }

    /**
     * One machine of the file. Its zone, size, network and image are those that it has, or is likely to get.
     *
     * @param successor for a replace, what becomes of the new machine
     * @param phase the present one, or null if the name is free
     * @param instanceId the present instance
     * @param changes the fleet keys that differ from the spec which was last applied
     * @param error why it would wait, be skipped or fail
     * @param hold the existing hold that would stop it
     * @param refusal why {@code apply} would refuse it
     * @param differences the old and new value of each of the {@code changes}
     * @param expiresAt when its {@code ttl} would end
     */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Entry(
            String name,
            String fleet,
            String account,
            Action action,
            @Nullable Action successor,
            @Nullable Phase phase,
            @Nullable String instanceId,
            List<String> changes,
            @Nullable String zone,
            @Nullable String size,
            @Nullable String network,
            @Nullable String image,
            List<Warning> warnings,
            @Nullable ErrorStatus error,
            @Nullable String hold,
            @Nullable String refusal,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<FleetEntries.Difference> differences,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<VolumeFate> volumes,
            @Nullable Instant expiresAt) {

        /** How it ends: for a replace, how the new machine does. */
        public Action outcome() {
            return requireNonNullElse(successor, action);
        }
    }

    /** A quota that the file's new machines would exceed, by the cloud's own figures. */
    public record Shortfall(String account, String resource, long needed, long free) {}

    /** It is {@code pruned} if the apply would destroy it. With a {@code refusal}, it would refuse to. */
    public record Unlisted(
            String name,
            String fleet,
            String account,
            Phase phase,
            boolean pruned,
            @Nullable String refusal,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<VolumeFate> volumes) {}

    /**
     * What becomes of one data volume.
     *
     * @param name its name in the fleet, or for an adopted instance its id, if it has either
     * @param sizeGb afterwards, if it is known
     */
    public record VolumeFate(
            @Nullable String name, @Nullable Integer sizeGb, Fate fate) {}

    public enum Fate implements Named {
        /** It goes with its instance. */
        DELETED,
        /** It stays in the cloud, attached to nothing. */
        KEPT,
        /** A kept volume that exists is given to the instance. */
        ATTACHED,
        /** A kept volume is made. */
        CREATED,
        GROWN
    }
}
