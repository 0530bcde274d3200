package io.muster.provisioning.cloud;

import io.muster.core.lifecycle.Warrant;
import java.util.List;
import java.util.Optional;

/**
 * What a cloud can do besides, if a volume can outlive one instance and be given to the next. Each write is sent once, and is not
 * waited for. No other method of the adapter may delete such a volume, or list it as a part of an instance or as a leftover.
 */
public interface KeptVolumes {

    /**
     * A volume as a read showed it.
     *
     * @param holders the ids of the instances that have it, as {@link Instance#id} spells them
     * @param state the cloud's own word
     */
    record Disk(String id, int sizeGb, Condition condition, List<String> holders, String state) {}

    enum Condition {
        /** It can be attached or grown. It may have a holder. */
        SETTLED,
        /** It is being made, attached, detached, grown or deleted. */
        BUSY,
        BROKEN
    }

    /**
     * Makes an empty one, marked with the job's installation and token, and gives its id. Its errors have the operation {@code create}.
     *
     * @throws CloudException with outcome {@code none} only if it is certain that nothing was made
     */
    String create(VolumeJob volume);

    /** By its id if the job has one, or else by its marks. Empty once it is deleted. */
    Optional<Disk> find(VolumeJob volume);

    /** Gives it to the job's instance, in such a way that the cloud does not delete it with that. */
    void attach(Job job, VolumeJob volume);

    /** To the job's size, attached or not. */
    void grow(VolumeJob volume);

    /** One that is gone already is no error. */
    void delete(VolumeJob volume, Warrant warrant);

    /** Takes off Muster's marks, and no others. One that is gone is no error. */
    void unmark(VolumeJob volume);
}
