package io.muster.provisioning.cloud;

import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One account in one cloud. An adapter reports and never judges: it does not retry a write, wait for a state, or decide
 * whether an error matters. Methods block for a bounded time, may run concurrently, and fail with {@link CloudException}.
 */
public interface Cloud extends AutoCloseable {

    /** Logs in unless a session is at hand, and names the endpoint, region and project that calls go to. */
    String identity();

    /** Drops the session if it was opened before {@code failedAt}, so that the next call logs in again. It does not block. */
    void distrustSession(Instant failedAt);

    /** Turns a spec's names into ids, with reads alone. Lookups are remembered briefly, so a fleet costs one of each. */
    Launch resolve(MachineSpec spec, Placement placement);

    /**
     * For a plan: one lookup for each name in the spec, even those that {@link #resolve} leaves to the create. Each throws if
     * its name is wrong or cannot be checked. None depends on another, so that one plan shows every mistake.
     */
    List<Runnable> nameChecks(MachineSpec spec, Placement placement);

    /** Has the next lookups read the cloud again. The session stays. */
    void forgetLookups();

    /**
     * Sends the create, once. All that it makes is marked with the job's installation and token.
     *
     * @throws CloudException with outcome {@code none} only if it is certain that nothing was made, and {@code exists} only if it
     *     is certain that a part was and the instance was not
     */
    Instance create(Job job);

    /** Whether the cloud makes nothing new when {@link #create} is sent again for the same job. */
    default boolean deduplicates() {
        return false;
    }

    /**
     * The installation's instances, from every page of one list.
     *
     * @param tokens those that the caller waits for; the answer may hold others. If empty, it must hold all.
     */
    List<Sighting> list(String installation, Set<String> tokens);

    /** The surest read that the cloud has: by the job's instance id if there is one, or else by its token. */
    Optional<Sighting> find(Job job);

    /**
     * Gives a running or incomplete instance the rest of what was asked for. It reads before it writes, so it can be repeated.
     *
     * @return the instance once it has everything, or empty if it must be looked at again
     */
    Optional<Instance> finish(Job job, Sighting sighting);

    /** Makes the instance's labels {@code after}, removing those that only {@code before} has. It fails if there is no instance to set them on. */
    void relabel(Job job, Map<String, String> before, Map<String, String> after);

    /**
     * Starts deleting as much of the job's attempt as the warrant covers. It never needs the image, and can be repeated.
     * This, {@link #discard} and those of {@link BulkRemoval} are the only calls that delete anything of an attempt.
     *
     * @return whether any of that was still there, or an instance that the warrant does not cover is in the way
     */
    boolean remove(Job job, Warrant warrant);

    /** Starts deleting this one instance, a twin or a latecomer, and leaves all else of its token alone. */
    void discard(Sighting sighting, Warrant warrant);

    boolean hasImage(String imageId);

    /**
     * How much more of each resource the account may use, under the names of {@link Launch#demand}. An unlimited one has
     * {@link Long#MAX_VALUE}; one that the cloud gives no figures for is left out.
     *
     * @param resources those that the caller needs; the answer may hold others
     */
    Map<String, Long> headroom(Set<String> resources);

    default Optional<NamedNodes> namedNodes() {
        return Optional.empty();
    }

    default Optional<BulkRemoval> bulkRemoval() {
        return Optional.empty();
    }

    default Optional<Leftovers> leftovers() {
        return Optional.empty();
    }

    default Optional<PowerControl> power() {
        return Optional.empty();
    }

    default Optional<SizeCatalog> sizes() {
        return Optional.empty();
    }

    default Optional<Adjustments> adjustments() {
        return Optional.empty();
    }

    default Optional<KeptVolumes> keptVolumes() {
        return Optional.empty();
    }

    default Optional<Adoption> adoption() {
        return Optional.empty();
    }

    default Optional<SerialConsole> console() {
        return Optional.empty();
    }

    @Override
    void close();
}
