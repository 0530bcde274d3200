package io.muster.core.lifecycle;

import io.muster.core.event.Patience;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A volume that belongs to a machine's name, and outlives its instances.
 *
 * @param token marks it in the cloud
 * @param identity as in {@link Launch}; so is {@code patience}, that of the attempt which made it
 * @param zone that of the instance which it was made for. Every later one goes there too.
 * @param id null while its create may or may not have made it
 * @param since when it was started, or condemned
 * @param condemned whether {@code volumes destroy} has been asked for
 * @param trouble why it cannot be looked for, or deleted
 */
public record KeptVolume(
        String name,
        String token,
        String fleet,
        String account,
        String identity,
        Patience patience,
        @Nullable String zone,
        @Nullable String type,
        int sizeGb,
        @Nullable String id,
        Instant since,
        boolean condemned,
        @Nullable Trouble trouble) {

    /** Whether a provisioner has work to do for it, whatever the machine is doing. */
    public boolean needsUpkeep() {
        return id == null || condemned;
    }

    KeptVolume observed(String found, int foundGb) {
        return new KeptVolume(
                name, token, fleet, account, identity, patience, zone, type, foundGb, found, since, condemned, null);
    }

    KeptVolume condemnedAt(Instant now) {
        return new KeptVolume(name, token, fleet, account, identity, patience, zone, type, sizeGb, id, now, true, null);
    }

    KeptVolume troubled(Trouble other) {
        return new KeptVolume(
                name, token, fleet, account, identity, patience, zone, type, sizeGb, id, since, condemned, other);
    }

    /** The one of this name that a machine can be given. One that is being destroyed may stand beside it. */
    static Optional<KeptVolume> usable(List<KeptVolume> volumes, @Nullable String name) {
        return volumes.stream()
                .filter(volume -> !volume.condemned && volume.name.equals(name))
                .findFirst();
    }
}
